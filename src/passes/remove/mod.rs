//! Sends every address space of a module through a map.

mod refusals;

use super::{JULIA_SPACES, data_layout, definitions, exclusions, prepare};
use crate::llvm::{Function, Module};
use crate::retype::{Mentions, Plan, SpaceMap, Survey};
use crate::{Error, Report};

/// The options of [`remove_addrspaces_with`]. All are off by default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RemoveOptions {
    force: bool,
    keep_null_valid: bool,
    max_threads: usize,
}

impl RemoveOptions {
    /// Accepts a change of pointer size, index width or alignment, and one that a statepoint collector would notice.
    /// The result may then behave differently, but it is still valid IR.
    #[must_use]
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Marks each function whose body has a pointer that moves to space 0 as `null_pointer_is_valid`.
    #[must_use]
    pub fn keep_null_valid(self, keep_null_valid: bool) -> Self {
        Self { keep_null_valid, ..self }
    }

    /// Limits the threads that read a large module, the calling one included. With 0 there is one for each core.
    #[must_use]
    pub fn max_threads(self, max_threads: usize) -> Self {
        Self { max_threads, ..self }
    }
}

/// Julia's map: spaces 10 to 13 become 0, and the others stay.
pub fn map_julia_space(space: u32) -> u32 {
    if JULIA_SPACES.contains(&space) { 0 } else { space }
}

/// [`remove_addrspaces`] with [`map_julia_space`].
pub fn remove_julia_addrspaces(module: &mut Module) -> Result<bool, Error> {
    remove_addrspaces(module, map_julia_space)
}

/// Moves every pointer from its address space `n` to `remap(n)`, in place, and says whether anything changed.
///
/// `remap` is called on this thread, once for space 0 and once for each other space in use. Functions, globals,
/// arguments, blocks and instructions keep their identity. Only casts that became no-ops, and declarations of
/// intrinsics that merged, go away.
///
/// # Errors
///
/// If the change would miscompile the module or make it invalid. The module is then untouched.
pub fn remove_addrspaces(module: &mut Module, remap: impl FnMut(u32) -> u32) -> Result<bool, Error> {
    remove_addrspaces_with(module, remap, &RemoveOptions::default()).map(|report| report.changed)
}

/// [`remove_addrspaces`] with options, and a fuller answer.
pub fn remove_addrspaces_with(
    module: &mut Module,
    mut remap: impl FnMut(u32) -> u32,
    options: &RemoveOptions,
) -> Result<Report, Error> {
    remove(module, &mut remap, options)
}

fn remove(module: &Module, remap: &mut dyn FnMut(u32) -> u32, options: &RemoveOptions) -> Result<Report, Error> {
    prepare(module)?;
    let layout = module.data_layout();
    let mut spaces = SpaceMap::default();
    spaces.ask([0], remap)?;
    let survey = Survey::of(module, spaces.moves(0), options.max_threads);
    spaces.ask(survey.spaces.iter().copied(), remap)?;
    let old_defaults = data_layout::default_spaces(&layout);
    spaces.ask(old_defaults, remap)?;
    if spaces.all_moves().next().is_none() {
        return Ok(Report::default());
    }

    let mapped_spaces: Vec<_> = spaces.all_moves().filter(|(from, _)| survey.spaces.contains(from)).collect();
    let plan = Plan::new(survey, &spaces);
    refusals::check(module, &plan, &spaces, options.force)?;
    let null_users = if options.keep_null_valid { functions_moving_to_zero(module, &spaces) } else { Vec::new() };

    exclusions::drop_falsified(plan.survey.exclusions(), &spaces.all_moves().collect::<Vec<_>>());
    let casts_removed = plan.apply(module);
    null_users.iter().for_each(|function| function.add_attribute("null_pointer_is_valid"));
    let new_defaults = old_defaults.map(|space| spaces.get(space));
    if new_defaults != old_defaults {
        module.set_data_layout(&data_layout::with_default_spaces(&layout, new_defaults));
    }
    Ok(Report { changed: new_defaults != old_defaults || !mapped_spaces.is_empty(), mapped_spaces, casts_removed })
}

fn functions_moving_to_zero<'c>(module: &Module<'c>, spaces: &SpaceMap) -> Vec<Function<'c>> {
    let mut moved = Mentions::new(|space| space != 0 && spaces.get(space) == 0);
    definitions(module).filter(|&function| moved.first_in_function(function).is_some()).collect()
}
