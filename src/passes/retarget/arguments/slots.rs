//! What the code around an argument or a result shows of its type.
//!
//! clang keeps each parameter, and a result that it has to take apart, in a stack slot of the source's type. Those slots
//! are certain to be there only in a function that is `optnone`.

use crate::analysis::underlying_object;
use crate::llvm::{Function, Opcode, Place, Type, Use, Value};

pub fn is_as_written(function: Function) -> bool {
    !function.is_declaration() && function.attributes().has(Place::FUNCTION, "optnone")
}

fn slot_at(address: Value) -> Option<Value> {
    Some(underlying_object(address)).filter(|slot| slot.operation() == Some(Opcode::Alloca))
}

/// Those that use a slot, also by way of a cast.
fn users_of(slot: Value) -> impl Iterator<Item = Value> {
    let is_cast = |user: &Value| matches!(user.operation(), Some(Opcode::AddrSpaceCast | Opcode::BitCast));
    let direct = move || slot.uses().map(Use::user);
    direct().chain(direct().filter(is_cast).flat_map(Value::uses).map(Use::user))
}

/// Whether a slot has this type and is no stop on the way to or from a struct.
fn is_variable_of<'c>(slot: Value<'c>, ty: Type<'c>) -> bool {
    let is_copy = |user: Value| {
        let intrinsic = user.as_call().and_then(|call| call.intrinsic());
        intrinsic.is_some_and(|intrinsic| intrinsic.base_name() == "llvm.memcpy")
    };
    slot.stored_type() == Some(ty) && !users_of(slot).any(is_copy)
}

/// Whether a parameter of a function that `is_as_written` goes into a variable of its own type.
pub fn fills_a_variable(parameter: Value) -> bool {
    let mut users = parameter.uses().map(Use::user);
    let (Some(store), None) = (users.next(), users.next()) else { return false };
    // The address of a struct is stored for the debugger too. Then the code goes on with the parameter, or never needs it.
    let is_read = |slot| users_of(slot).any(|user| user.operation() == Some(Opcode::Load));
    store.operation() == Some(Opcode::Store)
        && store.operand(0) == parameter
        && slot_at(store.operand(1)).is_some_and(|slot| {
            is_variable_of(slot, parameter.ty()) && (parameter.ty().space().is_none() || is_read(slot))
        })
}

pub fn returned_values(function: Function) -> impl Iterator<Item = Value> {
    let exits = function.blocks().map(|block| block.terminator()).filter(|last| last.opcode() == Opcode::Ret);
    exits.flat_map(|exit| exit.operands())
}

/// Whether a function that `is_as_written` returns what it has not taken from a struct or a vector.
pub fn returns_whole_values(function: Function) -> bool {
    use Opcode::*;
    let first = function.instructions().next().map(|first| first.value());
    let is_whole = |value: Value| {
        let is_cast = |value: &Value| matches!(value.operation(), Some(Trunc | ZExt | PtrToInt | IntToPtr | BitCast));
        // clang needs no more than two casts to fit a struct's only member into a register.
        let steps = std::iter::successors(Some(value), |value| is_cast(value).then(|| value.operand(0)));
        let source = steps.take(3).last().unwrap_or(value);
        match (source.operation() == Some(Load)).then(|| slot_at(source.operand(0))).flatten() {
            // The slot for the result is the first.
            Some(slot) if slot.stored_type() != Some(source.ty()) => Some(slot) != first,
            Some(slot) => is_variable_of(slot, source.ty()),
            None => !source.as_call().is_some_and(|call| call.is_musttail()),
        }
    };
    returned_values(function).next().is_some() && returned_values(function).all(is_whole)
}

/// Whether the code takes a number for a vector, or for part of a complex number or of an `__int128`, on its way in or out.
pub fn is_reinterpreted<'c>(value: Value<'c>) -> bool {
    let is_slot_of_other = |address| {
        slot_at(address).and_then(Value::stored_type).is_some_and(|ty| {
            let is_wide = ty.scalar_bits() == Some(128) && ty != value.ty();
            (ty.is_vector() && ty.scalar() != value.ty()) || (ty.is_struct() && !ty.is_identified_struct()) || is_wide
        })
    };
    let is_made_so = match value.operation() {
        Some(Opcode::BitCast) => value.operand(0).ty().is_vector(),
        Some(Opcode::Load) => is_slot_of_other(value.operand(0)),
        _ => false,
    };
    let is_taken_so = |user: Value<'c>| match user.operation() {
        Some(Opcode::BitCast) => user.ty().is_vector(),
        Some(Opcode::Store) => is_slot_of_other(user.operand(1)),
        _ => false,
    };
    is_made_so || value.uses().map(Use::user).any(is_taken_so)
}
