//! The source language's null in each space. The IR's `null` is address 0, which need not be that.

use super::Target;
use crate::llvm::{Type, Value};

impl<'c> Target<'_, 'c> {
    /// Whether an object may lie at address 0, which the IR writes as `null`.
    pub fn zero_may_be_object(self, space: u32) -> bool {
        self.space(space).zero_may_be_object || self.module.null_is_all_ones(space)
    }

    /// Whether a cast between the two, in either direction, gives `null` exactly for `null`.
    pub fn cast_keeps_null(self, from: u32, to: u32) -> bool {
        from == to || !(self.zero_may_be_object(from) || self.zero_may_be_object(to))
    }

    pub fn null_is_all_ones(self, space: u32) -> bool {
        self.space(space).null_is_all_ones || self.module.null_is_all_ones(space)
    }

    /// Whether a cast of the language's null from `space` to the generic space gives some other address.
    pub fn cast_loses_null(self, space: u32) -> bool {
        self.space(space).cast_loses_null
    }

    /// Whether the language's null is known not to be address 0 in `space`.
    pub fn has_other_null(self, space: u32) -> bool {
        self.null_is_all_ones(space) || self.cast_loses_null(space)
    }

    /// Whether the null of the space `generic` is written `null` in `space` too.
    pub fn has_plain_null(self, generic: u32, space: u32) -> bool {
        let is_marked = |space| self.module.pointer_layout(space).null_is_all_ones;
        (self.row.writes_plain_null && is_marked(space) == is_marked(generic)) || self.cast_keeps_null(generic, space)
    }

    /// The null of the space `generic` as a pointer, or a vector of them, of type `ty`. Where that is no plain `null`, it
    /// is a cast of one, as clang writes it.
    pub fn null_in(self, generic: u32, ty: Type<'c>) -> Value<'c> {
        match ty.scalar_space() {
            Some(space) if !self.has_plain_null(generic, space) => {
                ty.in_space(generic).null().constant_pointer_cast(ty)
            }
            _ => ty.null(),
        }
    }
}
