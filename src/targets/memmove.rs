//! Which form of `memmove` a back end compiles.

use super::{Role, Target};
use crate::llvm::{Call, Type};

/// NVPTX makes no loop of a `memmove` of fewer bytes.
const LONG: i64 = 128;

/// What a call has to become, given the spaces of its pointers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MoveForm {
    Unchanged,
    /// The two pointers cannot overlap, so a `memcpy` does the same.
    Copy,
    /// Both pointers have to be generic.
    Generic,
}

impl Target<'_, '_> {
    /// For any call, if it had this signature.
    pub fn move_form(self, call: Call, signature: Type) -> MoveForm {
        if !self.row.loses_mixed_moves || call.intrinsic_name() != "llvm.memmove" {
            return MoveForm::Unchanged;
        }
        let [to, from] = [1, 2].map(|index| signature.subtypes()[index].space().expect("it takes pointers"));
        // Constant memory may be a view of global memory, but not of a part that is being written.
        let is_one_memory =
            |space| matches!(self.role(space), Role::Private | Role::Global | Role::Local | Role::Constant);
        if to == from || call.operand(2).as_signed_integer().is_some_and(|bytes| (0..LONG).contains(&bytes)) {
            MoveForm::Unchanged
        } else if is_one_memory(to) && is_one_memory(from) && self.role(to) != self.role(from) {
            MoveForm::Copy
        } else {
            MoveForm::Generic
        }
    }
}
