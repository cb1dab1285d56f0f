//! The buffer in which a call of `printf` on CUDA hands over its values.

use super::{Flow, flow_of, underlying_object};
use crate::llvm::{Instruction, Opcode, Use};
use crate::targets::Target;

/// CUDA prints at most 32 values at once, each with a GEP, a cast and a store.
const MOST_USES: usize = 256;

/// Whether it is a store of a pointer that nothing but `vprintf` can read.
pub fn stores_for_printing(target: Target, store: Instruction) -> bool {
    let is_candidate =
        target.writes_ptx() && store.opcode() == Opcode::Store && store.operand(0).ty().space().is_some();
    let buffer = is_candidate.then(|| underlying_object(store.operand(1)));
    let Some(buffer) = buffer.filter(|buffer| buffer.operation() == Some(Opcode::Alloca)) else { return false };
    let (mut pending, mut is_printed): (Vec<Use>, _) = (buffer.uses().take(MOST_USES).collect(), false);
    for _ in 0..MOST_USES - 1 {
        let Some(slot) = pending.pop() else { return is_printed };
        let user = slot.user();
        let is_printing =
            user.as_call().and_then(|call| call.direct_callee()).is_some_and(|own| target.prints_with(own));
        match flow_of(user) {
            Flow::Gep | Flow::BitCast | Flow::SpaceCast => pending.extend(user.uses().take(MOST_USES)),
            _ if is_printing => is_printed = true,
            _ if user.operation() == Some(Opcode::Store) && user.slot(1) == slot => {}
            _ if user.as_instruction().is_some_and(|user| user.intrinsic_name().starts_with("llvm.lifetime.")) => {}
            _ => return false,
        }
    }
    false
}
