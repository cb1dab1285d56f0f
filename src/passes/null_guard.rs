//! Keeps null through a cast to the generic space, on a target whose own cast would lose it.

use crate::llvm::{Instruction, Value};
use crate::targets::Target;

/// Adds what gives null for null and else the result of `cast`, which makes a generic pointer. No user changes.
pub fn guard_null<'c>(target: Target<'_, 'c>, cast: Instruction<'c>) -> Value<'c> {
    let (builder, source) = (cast.builder_after(), cast.operand(0));
    let generic = cast.ty().scalar_space().expect("a cast gives pointers");
    let is_null = builder.equality(source, target.null_in(generic, source.ty()), true);
    // Without the freeze, the back end would move the select ahead of the cast.
    builder.select(is_null, cast.ty().null(), builder.freeze(cast.value()))
}
