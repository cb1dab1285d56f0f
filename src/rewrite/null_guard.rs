//! Keeps null through a cast to the generic space, on a target whose own cast would lose it.

use crate::analysis::{address_operands, flow_of};
use crate::llvm::{Instruction, Use, Value};
use crate::targets::Target;

/// How many offsets are followed on the way to an access.
const MOST_OFFSETS: u32 = 8;

/// Adds what gives null for null and else the result of `cast`, which makes a generic pointer. No user changes.
pub fn guard_null<'c>(target: Target<'_, 'c>, cast: Instruction<'c>) -> Value<'c> {
    let (builder, source) = (cast.builder_after(), cast.operand(0));
    let generic = cast.ty().scalar_space().expect("a cast gives pointers");
    let is_null = builder.equality(source, target.null_in(generic, source.ty()), true);
    // Without the freeze, the back end would move the select ahead of the cast.
    builder.select(is_null, cast.ty().null(), builder.freeze(cast.value()))
}

/// Gives the guard to the users of `cast` that could tell. Accesses keep the cast, from which LLVM infers their space.
pub fn guard_null_for_observers<'c>(target: Target<'_, 'c>, cast: Instruction<'c>) {
    let observers: Vec<Use> = cast.uses().filter(|&slot| !only_leads_to_accesses(slot, MOST_OFFSETS)).collect();
    if !observers.is_empty() {
        let guarded = guard_null(target, cast);
        observers.into_iter().for_each(|slot| slot.set(guarded));
    }
}

fn only_leads_to_accesses(slot: Use, offsets_left: u32) -> bool {
    slot.user().as_instruction().is_some_and(|user| {
        let is_offset = offsets_left > 0 && flow_of(user.value()).only_offsets();
        match is_offset {
            true => user.uses().all(|next| only_leads_to_accesses(next, offsets_left - 1)),
            false => address_operands(user).iter().any(|&(index, _)| user.slot(index) == slot),
        }
    })
}
