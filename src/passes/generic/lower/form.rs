//! What the two forms of a generic pointer have in common.
//!
//! Until `integers` runs, a generic pointer keeps its type. Casts stand between it and the integer that it will be, and
//! go away then.

use super::memories::{Memories, Memory};
use crate::llvm::{Builder, Instruction, Type, Value};

pub fn number<'c>(memories: &Memories<'_, 'c>, builder: Builder<'c>, pointer: Value<'c>) -> Value<'c> {
    builder.cast(pointer, memories.integer_for(pointer.ty()))
}

/// Each method works on vectors too, lane by lane.
pub trait Form<'c> {
    /// The number for a pointer into `memory` that is not null. `ty` is that number's type.
    fn number_for(&self, builder: Builder<'c>, pointer: Value<'c>, memory: Memory, ty: Type<'c>) -> Value<'c>;

    /// What is compared with a memory's tag.
    fn tag(&self, builder: Builder<'c>, generic: Value<'c>) -> Value<'c>;

    /// The pointer in `memory`, given that it points there.
    fn pointer_in(&self, builder: Builder<'c>, generic: Value<'c>, memory: Memory) -> Value<'c>;

    fn is_null(&self, builder: Builder<'c>, generic: Value<'c>) -> Value<'c>;

    /// What replaces a GEP, an `llvm.ptrmask`, a comparison or a difference, if anything does.
    fn offset(&self, gep: Instruction<'c>) -> Value<'c>;
    fn mask(&self, call: Instruction<'c>) -> Value<'c>;
    fn compare(&self, comparison: Instruction<'c>) -> Option<Value<'c>>;
    fn subtract(&self, difference: Instruction<'c>) -> Option<Value<'c>>;
}

/// Whether a `tag` is that of `memory`, which is not global.
pub fn is_in<'c>(builder: Builder<'c>, tag: Value<'c>, memory: Memory) -> Value<'c> {
    builder.equality(tag, tag.ty().integer(memory.tag.into()), true)
}

/// The value for the memory that `tag` names. The last needs no test, so global memory is whatever has no known tag.
pub fn choose<'c>(builder: Builder<'c>, tag: Value<'c>, values: &[(Memory, Value<'c>)]) -> Value<'c> {
    let (&(_, last), others) = values.split_last().expect("there is a memory");
    others.iter().rev().fold(last, |rest, &(memory, value)| {
        if value == rest { rest } else { builder.select(is_in(builder, tag, memory), value, rest) }
    })
}
