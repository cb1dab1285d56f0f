//! `narrow-addrspaces`: gives each generic pointer the type of the space that it really points into.
//!
//! 1. `analysis::generic` finds those spaces, in one context for each version of a function.
//! 2. `plan` lists the edits for each context, and the pointers that stay generic. `complete` refuses here.
//! 3. `edit` copies the functions that need it, and carries out the plans.

mod builtins;
mod convert;
mod edit;
mod leftovers;
mod plan;
mod view;

use super::{check_space, run_pass};
use crate::analysis::generic::solve;
use crate::target::{Generic, Role, Target};
use crate::{Error, Module, Report};

/// A refusal lists this many pointers.
const LISTED: usize = 10;

/// The options of [`narrow_addrspaces`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NarrowOptions {
    generic: Option<u32>,
    clone_limit: u32,
    builtins: bool,
    complete: bool,
}

impl Default for NarrowOptions {
    fn default() -> Self {
        Self { generic: None, clone_limit: 16, builtins: false, complete: false }
    }
}

impl NarrowOptions {
    /// The generic space. By default it is the target's.
    #[must_use]
    pub fn generic(self, space: u32) -> Self {
        Self { generic: Some(space), ..self }
    }

    /// The most copies of one function: 16 by default, and 0 for none. Further callers share the original.
    #[must_use]
    pub fn clone_limit(self, clone_limit: u32) -> Self {
        Self { clone_limit, ..self }
    }

    /// Sends calls of OpenCL's builtins to the overload for the real space, and answers `to_global` and its kin.
    #[must_use]
    pub fn builtins(self, builtins: bool) -> Self {
        Self { builtins, ..self }
    }

    /// Refuses if a generic pointer would remain.
    #[must_use]
    pub fn complete(self, complete: bool) -> Self {
        Self { complete, ..self }
    }
}

/// Finds the real space of each generic pointer, across calls, and gives the pointer that type. The report lists those
/// that stay generic, and why.
///
/// # Errors
///
/// If the generic space is not known, or `complete` is set and a generic pointer would remain. The module is then untouched.
pub fn narrow_addrspaces(module: &mut Module, options: &NarrowOptions) -> Result<Report, Error> {
    let module = &*module;
    run_pass(module, || {
        let target = Target::of(module);
        let space = options.generic.or(target.space_for(Role::Generic)).ok_or_else(|| {
            let triple = String::from_utf8_lossy(module.triple());
            Error::invalid(format!(
                "the generic space of the triple '{triple}' is not known; name it, as in <generic=4>"
            ))
        })?;
        check_space(space)?;
        let solution = solve(module, Generic { target, space }, options.clone_limit);
        let plans: Vec<_> =
            solution.live.iter().map(|&context| plan::make(&solution, context, options.builtins)).collect();
        let generic_pointers = leftovers::describe(module, plans.iter().flat_map(|plan| &plan.leftovers));
        if options.complete && !generic_pointers.is_empty() {
            let mut lines: Vec<String> = generic_pointers.iter().take(LISTED).map(ToString::to_string).collect();
            lines.extend(generic_pointers.get(LISTED).map(|_| format!("and {} more", generic_pointers.len() - LISTED)));
            return Err(Error::refused(format!("generic pointers would remain: {}", lines.join("; "))));
        }
        Ok(Report { generic_pointers, ..edit::apply(&solution, &plans, options.clone_limit) })
    })
}
