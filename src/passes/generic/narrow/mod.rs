//! `narrow-addrspaces`: gives each generic pointer the type of the space that it really points into.
//!
//! 1. `analysis::generic` finds those spaces, in one context for each version of a function.
//! 2. `plan` lists the edits for each context, and the pointers that stay generic. `complete` refuses here.
//! 3. `edit` copies the functions that need it, and carries out the plans.
//!
//! If pointers are left, that may have opened the way to more: an answer rules out `dead_arms`, and a copy has fewer
//! callers than its original. Then another round follows. To know whether that is complete, a copy of the module goes first.

mod arguments;
mod convert;
mod dead_arms;
mod edit;
mod families;
mod numbers;
mod options;
mod plan;
mod tables;
mod view;

pub use options::NarrowOptions;

use super::leftovers::{self, Reason};
use crate::analysis::generic::{Cause, Limits, Solution, solve};
use crate::llvm::OwnedModule;
use crate::passes::{check_space, run_pass};
use crate::rewrite::with_direct_calls;
use crate::targets::{Generic, Questions, Role, Target};
use crate::{Error, GenericPointer, Module, Report};
use families::Families;
use numbers::WebOrigins;
use plan::Plan;

const MOST_ROUNDS: usize = 16;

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
    with_direct_calls(generic.target.module(), false, || narrow_in_rounds(generic, options, options.complete))
}

fn narrow_in_rounds(generic: Generic, options: &NarrowOptions, must_complete: bool) -> Result<Report, Error> {
    let (module, most_copies, mut all) = (generic.target.module(), options.most_copies()?, Report::default());
    let of_module = options.module_clone_limit.map_or(1000 + 2 * module.definitions().count(), |limit| limit as usize);
    let (mut limits, mut has_moved_on) =
        (Limits { of_function: most_copies, of_versions: Default::default(), of_module }, true);
    let mut families = Families::default();
    for round in 0..MOST_ROUNDS {
        let (solution, questions) = (solve(generic, &limits), Questions::new(generic, options.builtins));
        let webs = WebOrigins::of(&solution);
        let plan_for = |&context: &usize| plan::make(&solution, context, &questions, &webs, options.builtins);
        let plans: Vec<Plan> = solution.live.iter().map(plan_for).collect();
        let left = leftovers::describe(module, plans.iter().flat_map(|plan| &plan.leftovers));
        let meets_the_stack = arguments::is_needed(generic) && meets_the_stack(generic, &plans);
        let is_unfinished = !left.is_empty() || plans.iter().any(|plan| plan.has_dead_casts);
        let goes_on =
            is_unfinished && round + 1 < MOST_ROUNDS && (meets_the_stack || may_lead_further(&solution, &plans));
        if must_complete && round == 0 {
            check_completion(&if goes_on { left_in_a_copy(generic, options)? } else { left.clone() })?;
        }

        let is_at_limit = solution.has_reached_limit || limits.of_versions.values().any(|&share| share == 0);
        let edit::Outcome { report, answered, copies } =
            edit::apply(&solution, &plans, is_at_limit.then_some(most_copies));
        copies.into_iter().for_each(|copy| families.add(copy));
        limits.of_module = limits.of_module.saturating_sub(report.functions_copied);
        drop((plans, solution));
        // A round that changes nothing would only describe the casts of the one before.
        if has_moved_on || report.changed || left.is_empty() {
            all.generic_pointers = left;
        }
        has_moved_on = goes_on && (dead_arms::erase(answered) | (meets_the_stack && arguments::split(generic)));
        let has_changed = report.changed || has_moved_on;
        all.add(Report { changed: has_changed, ..report });
        if !(goes_on && has_changed) {
            break;
        }
        limits.of_versions = families.shares(module, most_copies);
    }
    Ok(all)
}

fn meets_the_stack(generic: Generic, plans: &[Plan]) -> bool {
    plans.iter().flat_map(|plan| &plan.leftovers).any(|left| match left.reason {
        Reason::Unknown(Cause::Met(first, second)) => [first, second].contains(&generic.space),
        _ => false,
    })
}

/// Shared memory and webs are found for a function as a whole, so each copy may tell more.
fn may_lead_further(solution: &Solution, plans: &[Plan]) -> bool {
    let (memory, webs) = (&solution.facts.memory, &solution.facts.webs);
    let spans_functions = !memory.classes.is_empty() || webs.all.iter().any(|web| web.crosses_calls);
    plans.iter().any(|plan| plan.has_answers)
        || !memory.accesses.is_empty()
        || (spans_functions && solution.copies() > 0)
}

fn left_in_a_copy(generic: Generic, options: &NarrowOptions) -> Result<Vec<GenericPointer>, Error> {
    let copy = OwnedModule::copy_of(generic.target.module());
    Ok(narrow_in_rounds(Generic { target: Target::of(copy.get()), ..generic }, options, false)?.generic_pointers)
}

fn check_completion(left: &[GenericPointer]) -> Result<(), Error> {
    if left.is_empty() {
        return Ok(());
    }
    Err(Error::refused(format!(
        "generic pointers would remain: {}. If only unused functions hold them, remove those first, as with \
         `internalize<preserve-gv=KERNEL>,globaldce`",
        leftovers::first_few(left)
    )))
}
