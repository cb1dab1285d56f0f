//! Folds instructions, and drops dead blocks.

use super::{Function, Instruction, Value};

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_simplified<'c>(instruction: Instruction<'c>) -> Option<Value<'c>>;
    safe fn las_drop_dead_blocks(function: Function) -> bool;
}

impl<'c> Instruction<'c> {
    /// A constant or an earlier value that may take its place.
    pub fn simplified(self) -> Option<Value<'c>> {
        las_simplified(self).filter(|&heir| heir != self.value())
    }
}

impl Function<'_> {
    /// Takes each branch on a constant, and erases the blocks that nothing leads to. Says whether anything changed. Any
    /// instruction may be gone afterwards.
    pub(in crate::edit) fn drop_dead_blocks(self) -> bool {
        assert!(!self.is_declaration());
        las_drop_dead_blocks(self)
    }
}
