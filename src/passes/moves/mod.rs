//! Gives chosen globals, parameters or allocas another address space. Their users see a cast back to the old one.

mod allocas;
mod globals;
mod params;

pub use allocas::{move_allocas, move_chosen_allocas};
pub use globals::{move_chosen_globals, move_globals};
pub use params::{move_chosen_params, move_params};

use super::{describe, exclusions, run_pass};
use crate::llvm::{Attachments, Batch, Builder, Function, MAX_SPACE, Shared, Use, Value, Wanted, version};
use crate::target::Target;
use crate::{Error, Module};

/// Says whether to move a value. An error ends the pass before anything has changed.
pub type Chooser<'a, 'c> = &'a mut dyn FnMut(Value<'c>) -> Result<bool, Error>;

/// What [`move_params`] does with a function that is used other than by calling it directly. Its indirect callers cannot
/// be found, so they would still pass pointers in the old space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AddressTaken {
    /// Move its parameters anyway.
    #[default]
    Move,
    /// Leave the function as it is.
    Skip,
    /// Refuse, and leave the module as it is.
    Refuse,
}

/// From where to where [`move_globals`], [`move_params`] and [`move_allocas`] move values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveOptions {
    from: u32,
    to: u32,
    address_taken: AddressTaken,
}

impl MoveOptions {
    /// Moves values from space 0 to `space`.
    pub fn to(space: u32) -> Self {
        Self { from: 0, to: space, address_taken: AddressTaken::default() }
    }

    /// Moves values from this space.
    #[must_use]
    pub fn from(self, space: u32) -> Self {
        Self { from: space, ..self }
    }

    /// Matters to [`move_params`] alone.
    #[must_use]
    pub fn address_taken(self, address_taken: AddressTaken) -> Self {
        Self { address_taken, ..self }
    }

    /// The frame of a move. `work` says whether it moved anything.
    fn run(&self, module: &Module, work: impl FnOnce() -> Result<bool, Error>) -> Result<bool, Error> {
        if let Some(space) = [self.from, self.to].into_iter().find(|&space| space > MAX_SPACE) {
            return Err(Error::invalid(format!(
                "cannot use space {space}: LLVM's largest address space is {MAX_SPACE}"
            )));
        }
        run_pass(module, || {
            let moved_any = work()?;
            if moved_any && version::HAS_NOALIAS_ADDRSPACE {
                let functions: Vec<_> = module.functions().map(Shared::new).collect();
                Batch::of_bodies(&functions, Wanted::all_types(Attachments::Exclusions), |batch| {
                    let attachments = batch.holdings().exclusions.iter().map(|field| field.get(module));
                    exclusions::drop_falsified(attachments, &[(self.from, self.to)]);
                });
            }
            Ok(moved_any)
        })
    }

    /// Those of `candidates` that are in the old space and that the caller wants moved.
    fn choose<'c>(
        &self,
        module: &Module<'c>,
        candidates: impl Iterator<Item = Value<'c>>,
        wanted: Chooser<'_, 'c>,
    ) -> Result<Vec<Value<'c>>, Error> {
        let mut chosen = Vec::new();
        for candidate in candidates.filter(|value| self.from != self.to && value.ty().space() == Some(self.from)) {
            chosen.extend(wanted(candidate)?.then_some(candidate));
        }
        match chosen.first() {
            Some(&first) if !Target::of(module).can_cast_between(self.from, self.to) => {
                Err(self.refusal(module, first, "this target cannot cast a pointer between the two spaces"))
            }
            _ => Ok(chosen),
        }
    }

    fn refusal<'c>(&self, module: &Module<'c>, value: Value<'c>, reason: &str) -> Error {
        let (value, to) = (describe(module, value), self.to);
        Error::refused(format!("cannot move {value} to address space {to}: {reason}. Leave it out of the choice"))
    }
}

/// The function that a parameter or an instruction belongs to.
pub fn holder(local: Value) -> Function {
    local.parent_function().expect("the value is an argument or an instruction")
}

/// Moves an argument or an instruction to `space`, and gives the `slots` that held it a cast back, made by `builder`.
fn move_local<'c>(value: Value<'c>, space: u32, slots: Vec<Use<'c>>, builder: Builder<'c>) {
    let old_type = value.ty();
    value.set_type(old_type.in_space(space));
    if !slots.is_empty() {
        let cast = builder.cast(value, old_type);
        cast.name_after(value, ".cast");
        slots.into_iter().for_each(|slot| slot.set(cast));
    }
}
