//! Stack slots that hold one value, as each variable does in unoptimized code.

use super::{Flow, flow_of};
use crate::graph::post_order;
use crate::llvm::{Opcode, Use, Value};

/// The loads and stores of `slot`, if it is an alloca of one value that is only ever loaded and stored whole.
pub fn whole_accesses(slot: Value<'_>) -> Option<Vec<Value<'_>>> {
    let is_alloca = slot.operation() == Some(Opcode::Alloca) && slot.operand(0).as_integer() == Some(1);
    let ty = slot.stored_type().filter(|ty| is_alloca && !ty.is_aggregate())?;
    let mut accesses = Vec::new();
    for used in uses_through_casts(slot) {
        let user = used.user().as_instruction()?;
        match user.opcode() {
            Opcode::Load if user.ty() == ty => accesses.push(user.value()),
            Opcode::Store if user.slot(1) == used && user.operand(0).ty() == ty => accesses.push(user.value()),
            _ if user.intrinsic_name().starts_with("llvm.lifetime.") => {}
            _ => return None,
        }
    }
    Some(accesses)
}

pub fn uses_through_casts(pointer: Value<'_>) -> impl Iterator<Item = Use<'_>> {
    let is_cast = |user: &Value| matches!(flow_of(*user), Flow::BitCast | Flow::SpaceCast);
    let aliases = post_order([pointer], move |pointer: Value| pointer.uses().map(Use::user).filter(is_cast));
    aliases.into_iter().flat_map(Value::uses).filter(move |used| !is_cast(&used.user()))
}
