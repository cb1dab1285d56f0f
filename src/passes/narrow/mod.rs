//! `narrow-addrspaces`: gives each generic pointer the type of the space that it really points into.
//!
//! 1. `analysis::generic` finds those spaces, in one context for each version of a function.
//! 2. `plan` lists the edits for each context, and the pointers that stay generic. `complete` refuses here.
//! 3. `edit` copies the functions that need it, and carries out the plans.

mod builtins;
mod convert;
mod edit;
mod leftovers;
mod options;
mod plan;
mod view;

pub use options::NarrowOptions;

use super::declare::{Configured, Declaration};
use super::{check_space, run_pass};
use crate::analysis::generic::{Solution, solve};
use crate::target::{Generic, Role, Target};
use crate::{Error, Module, Report};

pub const PASSES: &[Declaration] = &[Declaration::new(
    "narrow-addrspaces",
    "generic pointers get the space that they point into",
    "narrow.md",
    |entries| {
        let options = NarrowOptions::read(entries);
        options.most_copies()?;
        Ok(Configured::new(move |module| narrow_addrspaces(module, &options)))
    },
)];

/// A refusal lists this many pointers.
const LISTED: usize = 10;

/// Finds the real space of each generic pointer, across calls, and gives the pointer that type. The report lists those
/// that stay generic, and why.
///
/// # Errors
///
/// If the generic space is not known, or `complete` is set and a generic pointer would remain. The module is then untouched.
pub fn narrow_addrspaces(module: &mut Module, options: &NarrowOptions) -> Result<Report, Error> {
    let (module, clone_limit) = (&*module, options.most_copies()?);
    run_pass(module, || {
        let target = Target::of(module);
        let space = options.generic.or(target.space_for(Role::Generic)).ok_or_else(|| {
            let triple = String::from_utf8_lossy(module.triple());
            Error::invalid(format!(
                "the generic space of the triple '{triple}' is not known; name it, as in <generic=4>"
            ))
        })?;
        check_space(space)?;
        let solution = solve_within(module, Generic { target, space }, clone_limit, options.module_clone_limit);
        let plans: Vec<_> =
            solution.live.iter().map(|&context| plan::make(&solution, context, options.builtins)).collect();
        let generic_pointers = leftovers::describe(module, plans.iter().flat_map(|plan| &plan.leftovers));
        if options.complete && !generic_pointers.is_empty() {
            let mut lines: Vec<String> = generic_pointers.iter().take(LISTED).map(ToString::to_string).collect();
            lines.extend(generic_pointers.get(LISTED).map(|_| format!("and {} more", generic_pointers.len() - LISTED)));
            return Err(Error::refused(format!(
                "generic pointers would remain: {}. If only unused functions hold them, remove those first, as with \
                 `internalize<preserve-gv=KERNEL>,globaldce`",
                lines.join("; ")
            )));
        }
        Ok(Report { generic_pointers, ..edit::apply(&solution, &plans, clone_limit) })
    })
}

/// Doubles the limit for one function while the module's holds, so that no attempt is far larger than the result.
fn solve_within<'a, 'c>(
    module: &'a Module<'c>,
    generic: Generic<'a, 'c>,
    clone_limit: u32,
    module_limit: Option<u32>,
) -> Solution<'a, 'c> {
    let Some(module_limit) = module_limit else { return solve(module, generic, clone_limit) };
    let (mut best, mut limit) = (solve(module, generic, 0), 0);
    while limit < clone_limit && (limit == 0 || best.has_reached_limit) {
        limit = limit.saturating_mul(2).clamp(1, clone_limit);
        let next = solve(module, generic, limit);
        let is_copy = |pair: &&[usize]| next.graph(pair[0]).function == next.graph(pair[1]).function;
        if next.live.windows(2).filter(is_copy).count() > module_limit as usize {
            break;
        }
        best = next;
    }
    best
}
