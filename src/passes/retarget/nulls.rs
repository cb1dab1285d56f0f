//! On NVPTX, a cast of null to the generic space gives an address in the memory that it is cast from.

use super::route::Route;
use crate::analysis::{Flow, is_in_object, trail};
use crate::llvm::{Function, Instruction, Module, Opcode, Value, ValueKind};
use crate::rewrite::guard_null_for_observers;
use crate::targets::Role;
use rustc_hash::FxHashSet;

/// Call it after the last cast was made.
pub fn guard_casts<'c>(module: &Module<'c>, route: &Route<'_, 'c>, kernels: &FxHashSet<Function<'c>>) {
    let loses_null = |space| route.leaves_architecture && route.new.cast_loses_null(space);
    if !route.new.space_for(Role::Local).is_some_and(loses_null) {
        return;
    }
    let is_buffer = |pointer: Value<'c>| pointer.kind() == ValueKind::Argument && kernels.contains(&pointer.function());
    let may_lose_null = |cast: &Instruction<'c>| {
        cast.opcode() == Opcode::AddrSpaceCast
            && cast.ty().scalar_space() == Some(route.generic)
            && cast.operand(0).ty().scalar_space().is_some_and(loses_null)
            && !is_in_object(cast.operand(0))
            && !trail(cast.operand(0), Flow::only_offsets).any(is_buffer)
    };
    let casts: Vec<Instruction> = module.instructions().filter(may_lose_null).collect();
    casts.into_iter().for_each(|cast| guard_null_for_observers(route.new, cast));
}
