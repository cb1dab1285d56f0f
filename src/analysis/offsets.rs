//! Offsets that may wrap around in a narrow space.

use super::address_operands;
use super::{Flow, flow_of, trail};
use crate::llvm::{Instruction, Module, Value};

/// No object lies this close to the end of its space.
pub(super) const SMALL_STEP: u64 = 1 << 24;

pub(super) fn greatest_common_divisor(mut first: u64, mut second: u64) -> u64 {
    while second != 0 {
        (first, second) = (second, first % second);
    }
    first
}

/// Whether a GEP may lead so far from its object that the width of the pointer matters.
pub fn may_wrap<'c>(module: &Module<'c>, gep: Value<'c>) -> bool {
    let Some(offset) = gep.as_gep().filter(|offset| !offset.is_inbounds()) else { return false };
    match offset.constant_offset(module) {
        Some(0) => false,
        // Small steps add up in a loop, unless each starts or ends in the object.
        Some(..SMALL_STEP) => {
            let mut room = SMALL_STEP;
            !trail(gep, Flow::only_offsets).any(|pointer| {
                let is_inside = room > 0 && is_in_its_object(pointer, gep);
                let step = pointer.as_gep().map_or(Some(0), |step| step.constant_offset(module));
                room = room.saturating_sub(step.unwrap_or(room));
                is_inside
            })
        }
        _ => true,
    }
}

/// Whether that is known on each way to `later`, or right after it.
fn is_in_its_object<'c>(pointer: Value<'c>, later: Value<'c>) -> bool {
    flow_of(pointer) == Flow::SpaceCast
        || pointer.as_gep().is_some_and(|gep| gep.is_inbounds())
        || is_accessed(pointer, later)
}

/// Whether memory is accessed through `pointer` in its own block or in that of `later`.
pub fn is_accessed<'c>(pointer: Value<'c>, later: Value<'c>) -> bool {
    /// A pointer with many users is mostly accessed by one of the first.
    const MOST_USERS: usize = 16;
    let blocks = [pointer, later].map(|value| value.as_instruction().map(Instruction::block));
    // SPIR-V's translator puts a bitcast between a pointer and its access.
    let users = || pointer.uses().take(MOST_USERS).map(|slot| slot.user());
    let with_casts = || [pointer].into_iter().chain(users().filter(|&user| flow_of(user) == Flow::BitCast));
    !pointer.is_constant()
        && with_casts().flat_map(|same| same.uses().take(MOST_USERS)).any(|slot| {
            slot.user().as_instruction().is_some_and(|user| {
                let is_access =
                    user.as_call().is_none() && address_operands(user).iter().any(|&(at, _)| user.slot(at) == slot);
                is_access && blocks.contains(&Some(user.block()))
            })
        })
}
