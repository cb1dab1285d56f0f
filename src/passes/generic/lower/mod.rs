//! `lower-generic-pointers`: what narrowing leaves is decided at run time.
//!
//! A generic pointer becomes an integer. In the *tagged* form that is the address, with the space in its top bits. In
//! the *logical* form it only selects the space, and the address is in a *twin* pointer for each possible space.
//!
//! 1. `prepare` takes whatever is born generic, such as a kernel's parameter, out of that space. Narrowing follows.
//! 2. `constants` turns constant pointers into instructions, `PossibleSpaces` reads the module, and `plan` decides what
//!    becomes of each instruction. All refusals are in these two steps, which run on a copy of the module first.
//! 3. `body` rewrites each instruction that makes, reads or accesses a generic pointer, with `tags` or `twins`. The IR
//!    stays valid, and generic pointers are now only handed on.
//! 4. `integers` changes their type.

mod arms;
mod body;
mod byval;
mod claims;
mod constants;
mod form;
mod homes;
mod integers;
mod memories;
mod options;
mod plan;
mod prepare;
mod refusals;
mod signatures;
mod tags;
mod twins;

pub use options::LowerOptions;

use super::narrow::{NarrowOptions, generic_space, narrow};
use crate::analysis::generic::{PossibleSpaces, may_be_called_with_pointers};
use crate::llvm::OwnedModule;
use crate::passes::run_pass;
use crate::rewrite::{NodeScope, Survey};
use crate::targets::{Generic, Questions};
use crate::{Error, Module, Report};
use homes::Homes;
use memories::Memories;
use plan::{Plan, Setting};

/// Where the stack is in the generic space, its pointers would be taken for generic ones by a second run.
const ALREADY_LOWERED: &str = "generic-pointers-lowered";

/// Leaves no generic pointer in the module. It narrows first, and an access through any other pointer then branches over
/// the spaces that this pointer can have.
///
/// # Errors
///
/// If a generic pointer reaches code that is not lowered, or in the logical form memory or an integer. The module is then
/// untouched.
pub fn lower_generic_pointers(module: &mut Module, options: &LowerOptions) -> Result<Report, Error> {
    let module = &*module;
    run_pass(module, || {
        let generic = generic_space(module, options.generic)?;
        if !Survey::of(module, NodeScope::Everywhere, 1).spaces.contains(&generic.space) || is_lowered(module)? {
            return Ok(Report::default());
        }
        if generic.holds_stack()
            && !options.declarations
            && let Ok(report) = narrow(generic, &narrowing(options).complete(true))
        {
            return Ok(report);
        }
        // What is refused depends on what narrowing leaves.
        let mut may_suffice = true;
        lower(OwnedModule::copy_of(module).get(), options, &mut may_suffice, Goal::Check)?;
        Ok(lower(module, options, &mut may_suffice, Goal::Lower).expect("it has worked on a copy"))
    })
}

fn is_lowered(module: &Module) -> Result<bool, Error> {
    let marked = module.definitions().filter(|function| function.string_attribute(ALREADY_LOWERED).is_some()).count();
    if marked > 0 && marked < module.definitions().count() {
        return Err(Error::refused(
            "cannot lower a module of which a part is lowered already. Lower all of it after linking, or each part before",
        ));
    }
    Ok(marked > 0)
}

fn narrowing(options: &LowerOptions) -> NarrowOptions {
    let plain = NarrowOptions::default().builtins(true);
    let limited = options.clone_limit.into_iter().fold(plain, NarrowOptions::clone_limit);
    options.module_clone_limit.into_iter().fold(limited, NarrowOptions::module_clone_limit)
}

#[derive(PartialEq, Eq)]
enum Goal {
    Check,
    Lower,
}

/// `may_suffice` turns false once plain narrowing is known to leave generic pointers.
fn lower(module: &Module, options: &LowerOptions, may_suffice: &mut bool, goal: Goal) -> Result<Report, Error> {
    let plain = generic_space(module, options.generic)?;
    let generic = Generic { global_keeps_bits: plain.global_keeps_bits || !options.logical, gets_tags: true, ..plain };
    let homes = Homes::choose(generic, options.declarations)?;
    let is_prepared = prepare::prepare(generic, homes, options.declarations)?;
    let complete = may_suffice.then(|| narrow(plain, &narrowing(options).complete(true)).ok()).flatten();
    *may_suffice = complete.is_some();
    let report = complete.map_or_else(|| narrow(generic, &narrowing(options)), Ok)?;
    // Narrowing declares intrinsics where code belongs.
    prepare::move_functions(generic, homes);

    constants::expand_in_functions(generic, homes);
    let memories = Memories::of(generic, homes, options.declarations)?;
    let is_open = options.declarations || may_be_called_with_pointers(generic);
    let questions = Questions::new(generic, true);
    let spaces = memories.with_rules(is_open, |rules| PossibleSpaces::find(generic, &questions, rules));
    let setting = Setting::new(&memories, &spaces, &questions, options, is_open)?;
    let plans = spaces.graphs.iter().map(|graph| Plan::of(setting, graph)).collect::<Result<Vec<_>, _>>()?;
    refusals::check(setting, &plans)?;
    if goal == Goal::Check {
        return Ok(Report::default());
    }

    let overloads = body::rewrite_all(setting, &plans);
    let is_retyped = integers::retype_module(&memories, overloads);
    if generic.holds_stack() {
        module.definitions().for_each(|function| function.set_string_attribute(ALREADY_LOWERED, ""));
    }
    let changed = is_prepared || report.changed || is_retyped || generic.holds_stack();
    Ok(Report { changed, generic_pointers: Vec::new(), ..report })
}
