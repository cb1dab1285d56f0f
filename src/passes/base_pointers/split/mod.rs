//! `split-derived-pointers`: a merge of derived pointers becomes merges of their parts, and is made again from those.
//!
//! `plan` gives each merge one of these forms, or a reason to stay, and `edit` puts the forms in place.
//!
//! | What enters the merge | What is merged, beside the offset | How the pointer starts again |
//! |---|---|---|
//! | bases, or any one start | the start | as it is |
//! | Julia's tracked pointers | the owner | by a cast |
//! | pointers from space 0 | the data | by a cast |
//! | results of `julia.gc_loaded` | the owner and the data | by that call |
//! | array data of Julia 1.10 | the owner | by a load, if `reloading` allows it |

mod casts;
mod edit;
mod headers;
mod logical;
mod options;
mod plan;
mod reloading;

pub use options::SplitOptions;

use super::web::Obstacle;
use crate::analysis::spell_locals;
use crate::llvm::{Function, Value};
use crate::passes::declare::{Configured, Declaration};
use crate::passes::{prepare, run_pass, verified};
use crate::{DerivedMerge, Error, Module, Report, ValueRef};
use plan::{Plan, Planner};

pub const PASS: Declaration = Declaration::new(
    "split-derived-pointers",
    "phis and selects merge a base and an offset, and no derived pointer",
    "derived.md",
    |entries| {
        let options = SplitOptions::read(entries);
        Ok(Configured::new(move |module| split_derived_pointers(module, &options)).keeping_blocks(true))
    },
);

/// Replaces each phi and select of derived pointers by merges of their bases and offsets. The report lists those that
/// stay, in [`derived_merges`](Report::derived_merges).
///
/// # Errors
///
/// With [`complete`](SplitOptions::complete), if one would stay. The module is then untouched.
pub fn split_derived_pointers(module: &mut Module, options: &SplitOptions) -> Result<Report, Error> {
    run_pass(module, || split(module, module.definitions(), options))
}

/// [`split_derived_pointers`] for one function of `module`.
///
/// # Errors
///
/// Also if `function` is no function of `module`.
pub fn split_derived_pointers_in(
    module: &mut Module,
    function: ValueRef,
    options: &SplitOptions,
) -> Result<Report, Error> {
    let module = module.reborrow();
    prepare(&module)?;
    let function = function.value.as_function().filter(|found| module.holds(**found));
    let function = function.ok_or_else(|| Error::invalid("the value is no function of this module"))?;
    match function.is_declaration() {
        true => Ok(Report::default()),
        false => verified(&module, Some(function), || split(&module, [function], options)),
    }
}

fn split<'c>(
    module: &Module<'c>,
    functions: impl IntoIterator<Item = Function<'c>>,
    options: &SplitOptions,
) -> Result<Report, Error> {
    let mut planner = Planner::new(module, options);
    let plans: Vec<Plan> = functions.into_iter().filter_map(|function| planner.plan(function)).collect();
    let derived_merges: Vec<DerivedMerge> = plans.iter().flat_map(|plan| describe(module, &plan.staying)).collect();
    if let Some(first) = derived_merges.first().filter(|_| options.complete) {
        return Err(Error::refused(match derived_merges.len() {
            1 => format!("a merge of derived pointers would remain: {first}"),
            count => format!(
                "{count} merges of derived pointers would remain, which a run without `complete` lists; \
                 the first is {first}"
            ),
        }));
    }
    let changed = plans.into_iter().fold(false, |changed, plan| changed | edit::apply(module, plan));
    Ok(Report { changed, derived_merges, ..Report::default() })
}

/// Names the merges of one function as they are before the pass.
fn describe<'c>(module: &Module<'c>, staying: &[(Value<'c>, Obstacle<'c>)]) -> Vec<DerivedMerge> {
    let Some(function) = staying.first().map(|(merge, _)| merge.function()) else { return Vec::new() };
    // A constant may be too deep to print.
    let named = |&(merge, (culprit, _)): &(Value<'c>, Obstacle<'c>)| {
        [merge, if culprit.is_constant() { merge } else { culprit }]
    };
    let names = spell_locals(module, function, &staying.iter().flat_map(named).collect::<Vec<_>>());
    let function_name = module.spell(&[function.value()]).concat();
    let described =
        staying.iter().zip(names.chunks_exact(2)).map(|(&(merge, (culprit, reason)), names)| DerivedMerge {
            function: function_name.clone(),
            value: names[0].clone(),
            reason: match culprit {
                _ if culprit == merge => reason.into(),
                _ if culprit.is_constant() => format!("comes from a constant that {reason}"),
                _ => format!("comes from {}, which {reason}", names[1]),
            },
            location: merge.source_line().or_else(|| function.source_line()),
        });
    described.collect()
}
