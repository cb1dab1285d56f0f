//! `lower-generic-pointers`: what narrowing leaves is decided at run time.
//!
//! A generic pointer becomes an integer. In the *tagged* form that is the address, with the space in its top bits. In
//! the *logical* form it only selects the space, and the address is in a *twin* pointer for each possible space.
//!
//! 1. `prepare` takes whatever is born generic, such as a kernel's parameter, out of that space. Narrowing follows.
//! 2. `constants` turns constant pointers into instructions, `PossibleSpaces` reads the module, and `plan` decides what
//!    becomes of each instruction.
//! 3. `body` rewrites each instruction that makes, reads or accesses a generic pointer, with `tags` or `twins`. The IR
//!    stays valid, and generic pointers are now only handed on.
//! 4. `integers` changes their type.
//!
//! What must be refused depends on what narrowing leaves, and narrowing cannot be undone. So the first two steps are
//! rehearsed on a copy, where `refusals` and `exports` check them. That gives a `Recipe`, which cannot fail.

mod arms;
mod body;
mod byval;
mod claims;
mod constants;
mod exports;
mod form;
mod homes;
mod integers;
mod intrinsics;
mod marks;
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
use crate::analysis::generic::PossibleSpaces;
use crate::llvm::OwnedModule;
use crate::passes::run_pass;
use crate::rewrite::{DirectCalls, NodeScope, Survey};
use crate::targets::{Generic, Questions};
use crate::{Error, Module, Report};
use homes::Homes;
use marks::Progress;
use memories::Memories;
use plan::{Plan, Setting};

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
        if !Survey::of(module, NodeScope::Everywhere, 1).spaces.contains(&generic.space) {
            return Ok(Report::default());
        }
        let is_open = match marks::progress(generic)? {
            Progress::Lowered => return Ok(Report::default()),
            progress => options.declarations || progress == Progress::PartlyLowered,
        };
        // Here the stack may stay as it is, if nothing else is left in its space.
        if generic.holds_stack()
            && !options.declarations
            && !(options.logical && generic.target.may_be_logical())
            && prepare::questions_for_the_stack(generic).is_empty()
            && let Ok(report) = narrow(generic, &narrowing(options).complete(true))
        {
            return Ok(report);
        }
        let recipe = rehearse(OwnedModule::copy_of(module).get(), options, is_open);
        let recipe = recipe.map_err(|error| homes::without_stand_ins(generic, error))?;
        Ok(follow(module, options, is_open, recipe).expect("it has worked on a copy"))
    })
}

fn narrowing(options: &LowerOptions) -> NarrowOptions {
    let plain = NarrowOptions::default().builtins(true);
    let limited = options.clone_limit.into_iter().fold(plain, NarrowOptions::clone_limit);
    options.module_clone_limit.into_iter().fold(limited, NarrowOptions::module_clone_limit)
}

/// What a rehearsal has found out.
#[derive(Clone, Copy)]
struct Recipe {
    /// Whether plain narrowing leaves no generic pointer. Otherwise narrowing has to allow for tags.
    narrows_completely: bool,
    hides_dispensable_exports: bool,
}

fn rehearse(copy: &Module, options: &LowerOptions, is_open: bool) -> Result<Recipe, Error> {
    let prepared = Prepared::new(copy, options)?;
    let narrows_completely = prepared.narrow(true).is_ok();
    if !narrows_completely {
        prepared.narrow(false)?;
    }
    prepared.with_plans(is_open, |setting, plans| {
        refusals::check(setting, plans)?;
        Ok(Recipe { narrows_completely, hides_dispensable_exports: exports::check(setting)? })
    })
}

fn follow(module: &Module, options: &LowerOptions, is_open: bool, recipe: Recipe) -> Result<Report, Error> {
    let prepared = Prepared::new(module, options)?;
    let (generic, report) = (prepared.generic, prepared.narrow(recipe.narrows_completely)?);
    prepared.with_plans(is_open, |setting, plans| {
        let has_steps = plans.iter().any(|plan| !plan.steps.is_empty());
        let needs_marks =
            generic.holds_stack() || (has_steps && (setting.has_tags || generic.target.code_space() == generic.space));
        let overloads = body::rewrite_all(setting, plans);
        let is_retyped = integers::retype_module(setting.memories, overloads);
        if recipe.hides_dispensable_exports {
            exports::hide_dispensable(generic, options);
        }
        if needs_marks {
            marks::mark(generic);
        }
        let changed = prepared.has_changed || report.changed || is_retyped || needs_marks;
        Ok(Report { changed, generic_pointers: Vec::new(), ..report })
    })
}

/// A module in which each generic pointer begins with a cast.
struct Prepared<'a, 'c> {
    options: &'a LowerOptions,
    /// The generic space as it is, and as it will be.
    plain: Generic<'a, 'c>,
    generic: Generic<'a, 'c>,
    homes: Homes,
    has_changed: bool,
}

impl<'a, 'c> Prepared<'a, 'c> {
    fn new(module: &'a Module<'c>, options: &'a LowerOptions) -> Result<Self, Error> {
        let plain = generic_space(module, options.generic)?;
        let plain = Generic { narrows_from_numbers: !(options.logical && plain.target.may_be_logical()), ..plain };
        let generic =
            Generic { global_keeps_bits: plain.global_keeps_bits || !options.logical, gets_tags: true, ..plain };
        // Other modules count on the tags in an address that leaves as a number.
        let plain = if options.declarations { generic } else { plain };
        let homes = Homes::choose(generic, options.declarations)?;
        let has_changed = exports::hide_changing(generic, options)?
            | DirectCalls::make(module, false).keep()
            | prepare::prepare(generic, homes, options.declarations)?;
        Ok(Self { options, plain, generic, homes, has_changed })
    }

    fn narrow(&self, completely: bool) -> Result<Report, Error> {
        narrow(if completely { self.plain } else { self.generic }, &narrowing(self.options).complete(completely))
    }

    /// If the module `is_open`, lowered code that is not read here may hand it any pointer.
    fn with_plans<T>(
        &self,
        is_open: bool,
        run: impl FnOnce(Setting<'_, 'c>, &[Plan<'c>]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Self { generic, homes, options, .. } = *self;
        // Narrowing declares intrinsics where code belongs.
        prepare::move_functions(generic, homes);
        constants::expand_in_functions(generic, homes);
        let (memories, questions) =
            (Memories::of(generic, homes, options.declarations)?, Questions::new(generic, true));
        let spaces = memories.with_rules(is_open, |rules| PossibleSpaces::find(generic, &questions, rules));
        let setting = Setting::new(&memories, &spaces, &questions, options, is_open)?;
        run(setting, &spaces.graphs.iter().map(|graph| Plan::of(setting, graph)).collect::<Result<Vec<_>, _>>()?)
    }
}
