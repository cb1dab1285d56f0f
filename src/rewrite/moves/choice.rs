//! What all moves share.

use crate::Error;
use crate::analysis::describe;
use crate::llvm::{Builder, Module, Type, Use, Value};

/// A value that moves.
#[derive(Clone, Copy)]
pub struct Choice<'c> {
    pub value: Value<'c>,
    pub to: u32,
}

impl<'c> Choice<'c> {
    pub fn new_type(self) -> Type<'c> {
        self.value.ty().in_space(self.to)
    }

    pub fn refusal(self, module: &Module<'c>, reason: &str) -> Error {
        let (value, to) = (describe(module, self.value), self.to);
        Error::refused(format!("cannot move {value} to address space {to}: {reason}. Leave it out of the choice"))
    }
}

/// Moves an argument or an instruction to `space`, and gives the `slots` that held it a cast back, made by `builder`.
pub fn move_local<'c>(value: Value<'c>, space: u32, slots: Vec<Use<'c>>, builder: Builder<'c>) {
    let old_type = value.ty();
    value.set_type(old_type.in_space(space));
    if !slots.is_empty() {
        let cast = builder.cast(value, old_type);
        cast.name_after(value, ".cast");
        slots.into_iter().for_each(|slot| slot.set(cast));
    }
}
