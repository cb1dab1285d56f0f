//! What it takes to replace one access by a branch over several.

use super::claims::{Change, revise, revise_metadata};
use crate::llvm::{Builder, Function, Instruction, Place, Value};

/// A copy of the access `user` ahead of `position`, with some other operands.
pub fn copy_for_arm<'c>(
    user: Instruction<'c>,
    position: Instruction<'c>,
    operands: &[(u32, Value<'c>)],
) -> Instruction<'c> {
    let copy = Builder::before(position).retyped_copy(user, user.ty(), "");
    operands.iter().for_each(|&(index, operand)| copy.slot(index).set(operand));
    revise_metadata(copy.value(), Change::ADDRESS | Change::ARM);
    let has_lanes = |argument: Value| argument.ty().is_vector() && argument.ty().scalar_space().is_some();
    if let Some(call) = copy.as_call().filter(|call| call.arguments().any(has_lanes)) {
        revise(call.attributes(), |place| Change::LANES.only_if(place != Place::FUNCTION));
    }
    copy
}

/// An alloca has a fixed place in the frame only while it is in the entry block, which a fork at one of `points` may cut
/// short.
pub fn gather_allocas<'c>(function: Function<'c>, mut points: impl Iterator<Item = Instruction<'c>>) {
    let entry = function.blocks().next().expect("the function has a body");
    if points.any(|point| point.block() == entry) {
        let rest = entry.instructions().skip_while(|first| first.is_fixed_alloca());
        let (late, builder): (Vec<_>, _) =
            (rest.filter(|later| later.is_fixed_alloca()).collect(), function.entry_builder());
        late.into_iter().for_each(|alloca| builder.adopt(alloca));
    }
}
