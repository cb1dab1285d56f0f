//! `narrow-addrspaces`: gives each generic pointer the type of the space that it really points into.
//!
//! 1. `analysis::generic` finds those spaces, in one context for each version of a function.
//! 2. `plan` lists the edits for each context, and the pointers that stay generic. `complete` refuses here.
//! 3. `edit` copies the functions that need it, and carries out the plans.

mod convert;
mod edit;
mod options;
mod plan;
mod view;

pub use options::NarrowOptions;

use super::leftovers;
use crate::analysis::generic::{Limits, solve};
use crate::passes::{check_space, run_pass};
use crate::targets::{Generic, Questions, Role, Target};
use crate::{Error, Module, Report};

/// Finds the real space of each generic pointer, across calls, and gives the pointer that type. The report lists those
/// that stay generic, and why.
///
/// # Errors
///
/// If the generic space is not known, or `complete` is set and a generic pointer would remain. The module is then untouched.
pub fn narrow_addrspaces(module: &mut Module, options: &NarrowOptions) -> Result<Report, Error> {
    let module = &*module;
    options.most_copies()?;
    run_pass(module, || narrow(generic_space(module, options.generic)?, options))
}

/// The space that an option names, or else the target's.
pub(super) fn generic_space<'a, 'c>(module: &'a Module<'c>, named: Option<u32>) -> Result<Generic<'a, 'c>, Error> {
    let target = Target::of(module);
    let space = named.or(target.space_for(Role::Generic)).ok_or_else(|| {
        let triple = String::from_utf8_lossy(module.triple());
        Error::invalid(format!("the generic space of the triple '{triple}' is not known; name it, as in <generic=4>"))
    })?;
    check_space(space)?;
    Ok(Generic::new(target, space))
}

pub(super) fn narrow(generic: Generic, options: &NarrowOptions) -> Result<Report, Error> {
    let module = generic.target.module();
    let of_module = options.module_clone_limit.map_or(1000 + 2 * module.definitions().count(), |limit| limit as usize);
    let limits = Limits { of_function: options.most_copies()?, of_module };
    let (solution, questions) = (solve(generic, limits), Questions::new(generic, options.builtins));
    let plans: Vec<_> =
        solution.live.iter().map(|&context| plan::make(&solution, context, &questions, options.builtins)).collect();
    let generic_pointers = leftovers::describe(module, plans.iter().flat_map(|plan| &plan.leftovers));
    if options.complete && !generic_pointers.is_empty() {
        return Err(Error::refused(format!(
            "generic pointers would remain: {}. If only unused functions hold them, remove those first, as with \
             `internalize<preserve-gv=KERNEL>,globaldce`",
            leftovers::first_few(&generic_pointers)
        )));
    }
    Ok(Report { generic_pointers, ..edit::apply(&solution, &plans, limits.of_function) })
}
