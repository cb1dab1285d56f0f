//! Constants that are made of generic pointers. In code they become instructions, and elsewhere constant integers.

use super::homes::{Homes, refusal};
use super::memories::{Memories, null_of};
use crate::Error;
use crate::analysis::{Flow, behind_bitcasts, flow_of};
use crate::graph::{Reach, post_order};
use crate::llvm::{Function, Opcode, Type, Use, Value, ValueKind};
use crate::rewrite::expand;
use crate::targets::Generic;
use crate::targets::tags::origin_of;
use rustc_hash::FxHashMap;

fn is_generic(generic: Generic, value: Value) -> bool {
    value.ty().scalar_space() == Some(generic.space)
}

/// Whether it is an expression that gives or takes a generic pointer.
fn is_about_generic(generic: Generic, constant: Value) -> bool {
    constant.kind() == ValueKind::Expression && constant.parts().chain([constant]).any(|part| is_generic(generic, part))
}

fn is_cast_of_null(generic: Generic, constant: Value) -> bool {
    flow_of(constant) == Flow::SpaceCast
        && is_generic(generic, constant.operand(0))
        && constant.operand(0).kind() == ValueKind::Null
}

pub fn expand_in_functions<'c>(generic: Generic<'_, 'c>, homes: Homes) {
    let mut affected = Reach::default();
    for function in generic.target.module().definitions() {
        let mut is_affected = |constant| {
            affected.from(constant, |constant: Value<'c>, parts| {
                parts.extend(constant.parts());
                is_about_generic(generic, constant)
            })
        };
        let slots = function.instructions().filter(|user| !user.is_pad()).flat_map(|user| user.slots());
        let slots: Vec<Use> =
            slots.filter(|slot| slot.get().parts().next().is_some() && is_affected(slot.get())).collect();
        expand_slots(generic, homes, function, &slots, &affected);
    }
}

fn expand_slots<'c>(
    generic: Generic<'_, 'c>,
    homes: Homes,
    function: Function<'c>,
    slots: &[Use<'c>],
    affected: &Reach<Value<'c>>,
) {
    let (builder, mut expanded) = (function.entry_builder(), FxHashMap::default());
    let affected_parts = |constant: Value<'c>| constant.parts().filter(|&part| affected.known(part) == Some(true));
    for constant in post_order(slots.iter().map(|slot| slot.get()), affected_parts) {
        let new = match is_cast_of_null(generic, constant) {
            true => null_of(generic, homes, constant.ty()),
            false => expand(constant, builder, &expanded, false),
        };
        expanded.insert(constant, new);
    }
    slots.iter().for_each(|slot| slot.set(expanded[&slot.get()]));
}

/// Refuses the initializers and aliases that need a tag.
pub fn check_globals(memories: &Memories) -> Result<(), Error> {
    let (generic, mut needing_tags) = (memories.generic, Reach::default());
    for global in generic.target.module().globals() {
        if is_generic(generic, global.value()) {
            return Err(refusal(
                generic,
                global.value(),
                "it is a symbol in the generic space. Use what it stands for",
            ));
        }
        for held in global.operand_slots().into_iter().map(Use::get) {
            let needs_tag = needing_tags.from(held, |constant: Value, parts| {
                parts.extend(constant.parts());
                is_about_generic(generic, constant) && as_integer_problem(memories, constant)
            });
            if needs_tag || (global.as_function().is_some() && is_generic(generic, held)) {
                let reason = "it holds a generic pointer into other than global memory, and the linker cannot add a \
                    tag. Store that pointer when the kernel starts";
                return Err(refusal(generic, global.value(), reason));
            }
        }
    }
    Ok(())
}

fn as_integer_problem(memories: &Memories, constant: Value) -> bool {
    let (generic, source) = (memories.generic, constant.operand(0));
    match flow_of(constant) {
        Flow::SpaceCast if is_generic(generic, constant) => {
            of_cast(memories, source, memories.integer_for(constant.ty())).is_none()
        }
        Flow::SpaceCast => {
            let is_untagged = |space| memories.is_global(space) || space == memories.homes.code;
            !is_cast_of_null(generic, constant) && !constant.ty().scalar_space().is_some_and(is_untagged)
        }
        _ => memories.homes.global.is_none(),
    }
}

/// The number for a pointer that is cast to the generic space, if the linker can work it out.
fn of_cast<'c>(memories: &Memories<'_, 'c>, pointer: Value<'c>, ty: Type<'c>) -> Option<Value<'c>> {
    let space = pointer.ty().scalar_space()?;
    if pointer == null_of(memories.generic, memories.homes, pointer.ty()) {
        Some(ty.null())
    } else if memories.is_global(space) {
        Some(pointer.constant_pointer_cast(pointer.ty().in_space(memories.homes.global?)).constant_number_cast(ty))
    } else if !Memories::is_tagged(memories.code()) {
        // By now the code may have the generic space's number again.
        [memories.homes.code, memories.generic.space].contains(&space).then(|| pointer.constant_number_cast(ty))
    } else {
        // Code shares the stack's space, and the linker can add to a function's address.
        behind_bitcasts(pointer)
            .as_function()
            .filter(|_| space == memories.homes.code && ty.scalar_bits() == Some(64))?;
        Some(pointer.constant_with_offset(origin_of(memories.code().tag, 64) as i64).constant_number_cast(ty))
    }
}

/// The `ExpressionRule` for a module whose generic pointers become integers. What only metadata holds may be poison.
pub fn as_integers<'c>(
    memories: &Memories<'_, 'c>,
    old: Value<'c>,
    parts: &[Value<'c>],
    ty: Type<'c>,
    stepped_through: Option<Type<'c>>,
) -> Option<Value<'c>> {
    let is_number = |ty: Type| ty.scalar_bits().is_some();
    let source = *parts.first()?;
    let as_pointer = |pointee: Type<'c>| {
        let ty = source.ty().with_scalar(pointee.pointer_in(memories.homes.global?));
        let before = (source.operation() == Some(Opcode::PtrToInt)).then(|| source.operand(0));
        Some(match before.filter(|before| before.ty().scalar_space() == ty.scalar_space()) {
            Some(before) => before.constant_pointer_cast(ty),
            None => source.constant_number_cast(ty),
        })
    };
    let byte = ty.context().integer_type(8);
    let new = match (old.operation()?, is_number(source.ty()), is_number(ty)) {
        (Opcode::AddrSpaceCast, false, true) => of_cast(memories, source, ty),
        (Opcode::AddrSpaceCast, true, false) if source == source.ty().null() => {
            Some(null_of(memories.generic, memories.homes, ty))
        }
        (Opcode::AddrSpaceCast, true, false) => as_pointer(byte).map(|pointer| pointer.constant_pointer_cast(ty)),
        (Opcode::GetElementPtr, true, _) => as_pointer(stepped_through?).map(|base| {
            let parts: Vec<Value> = [base].into_iter().chain(parts[1..].iter().copied()).collect();
            old.rebuilt(ty, stepped_through, &parts).constant_number_cast(ty)
        }),
        (Opcode::BitCast | Opcode::IntToPtr | Opcode::PtrToInt | Opcode::PtrToAddr, true, true)
            if source.ty() == ty =>
        {
            Some(source)
        }
        (Opcode::IntToPtr | Opcode::PtrToInt | Opcode::PtrToAddr, true, true) => {
            as_pointer(byte).map(|pointer| pointer.constant_number_cast(ty))
        }
        _ => return None,
    };
    Some(new.unwrap_or(ty.poison()))
}
