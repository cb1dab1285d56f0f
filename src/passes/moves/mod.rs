//! Gives chosen variables, functions, parameters or allocas another address space. Their users see a cast back to the old one.

mod allocas;
mod functions;
mod globals;
mod params;
mod wrappers;

pub use {allocas::*, functions::*, globals::*, params::*};

use super::{check_space, run_pass};
use crate::llvm::{Attachments, Batch, Shared, Value, Wanted, version};
use crate::rewrite::{exclusions, moves::Choice};
use crate::target::{NO_CAST_CLAIMS, Role, Target};
use crate::{Error, Module};

/// Gives the new space of a value, if it is to move. An error ends the pass before anything has changed.
pub type Chooser<'a, 'c> = &'a mut dyn FnMut(Value<'c>) -> Result<Option<u32>, Error>;

/// One of the four moves. It says whether any value moved.
pub type Mover = for<'c> fn(&Module<'c>, &MoveOptions, Chooser<'_, 'c>) -> Result<bool, Error>;

/// What [`move_params`] does with a function that is used other than by calling it directly. Its indirect callers cannot
/// be found, so they go on passing pointers in the old space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AddressTaken {
    /// Give those uses a wrapper with the old signature, or refuse if there can be none.
    #[default]
    Wrap,
    /// Leave those uses as they are. It is for the caller to see that they pass the new space.
    Move,
    /// Leave the function as it is.
    Skip,
    /// Refuse, and leave the module as it is.
    Refuse,
}

/// From where to where [`move_globals`], [`move_functions`], [`move_params`] and [`move_allocas`] move values.
///
/// The default moves from space 0, and suits [`move_globals_to`] and its kin, which take the new space from their closure.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveOptions {
    from: u32,
    to: u32,
    address_taken: AddressTaken,
    declarations: bool,
}

impl MoveOptions {
    /// Moves values from space 0 to `space`.
    pub fn to(space: u32) -> Self {
        Self { to: space, ..Self::default() }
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

    /// Makes [`move_params`] offer the parameters of declarations too, apart from those of intrinsics.
    #[must_use]
    pub fn declarations(self, declarations: bool) -> Self {
        Self { declarations, ..self }
    }

    /// What a chooser answers for a value that is `wanted` in the space that these options name.
    pub(crate) fn destination_if(&self, wanted: bool) -> Result<Option<u32>, Error> {
        Ok(wanted.then_some(self.to))
    }

    /// The frame of a move. `work` gives what it has moved.
    fn run<'c>(
        &self,
        module: &Module<'c>,
        work: impl FnOnce() -> Result<Vec<Choice<'c>>, Error>,
    ) -> Result<bool, Error> {
        [self.from, self.to].into_iter().try_for_each(check_space)?;
        run_pass(module, || {
            let mut routes: Vec<_> = work()?.iter().map(|moved| (self.from, moved.to)).collect();
            routes.sort_unstable();
            routes.dedup();
            if !routes.is_empty() && version::HAS_NOALIAS_ADDRSPACE {
                let functions: Vec<_> = module.functions().map(Shared::new).collect();
                Batch::of_bodies(&functions, Wanted::all_types(Attachments::Exclusions), |batch| {
                    let attachments = batch.holdings().exclusions.iter().map(|field| field.get(module));
                    exclusions::drop_falsified(attachments, &routes);
                });
            }
            let is_aperture = |space| matches!(Target::of(module).role(space), Role::Local | Role::Private);
            if routes.iter().any(|&(from, to)| is_aperture(from) || is_aperture(to)) {
                module
                    .functions()
                    .for_each(|function| NO_CAST_CLAIMS.iter().for_each(|key| function.remove_string_attribute(key)));
            }
            Ok(!routes.is_empty())
        })
    }

    /// Those of `candidates` that are in the old space and that the caller wants in another.
    fn choose<'c>(
        &self,
        module: &Module<'c>,
        candidates: impl Iterator<Item = Value<'c>>,
        new_space: Chooser<'_, 'c>,
    ) -> Result<Vec<Choice<'c>>, Error> {
        let (target, mut chosen) = (Target::of(module), Vec::new());
        for value in candidates.filter(|value| value.ty().space() == Some(self.from)) {
            let Some(to) = new_space(value)?.filter(|&to| to != self.from) else { continue };
            check_space(to)?;
            let choice = Choice { value, to };
            if !target.can_cast_between(self.from, to) {
                return Err(choice.refusal(module, "this target cannot cast a pointer between the two spaces"));
            }
            chosen.push(choice);
        }
        Ok(chosen)
    }
}
