//! Makes instructions. None is folded into a constant.

use super::{Instruction, Type, Value};

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_insert_before<'c>(new: Instruction<'c>, position: Instruction<'c>);
    safe fn las_new_cast<'c>(value: Value<'c>, ty: Type<'c>, signed: bool) -> Instruction<'c>;
}

/// Inserts ahead of one instruction, whose debug location the new ones get.
#[derive(Clone, Copy)]
pub struct Builder<'c>(Instruction<'c>);

impl<'c> Builder<'c> {
    pub fn before(position: Instruction<'c>) -> Self {
        Self(position)
    }

    fn insert(self, new: Instruction<'c>) -> Value<'c> {
        las_insert_before(new, self.0);
        new.value()
    }

    /// Whichever cast leads to `ty`, if any is needed. Integers count as unsigned.
    pub fn cast(self, value: Value<'c>, ty: Type<'c>) -> Value<'c> {
        if value.ty() == ty { value } else { self.insert(las_new_cast(value, ty, false)) }
    }
}
