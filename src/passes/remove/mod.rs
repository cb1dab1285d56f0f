//! Sends every address space of a module through a map.
//!
//! A survey finds the spaces in use, the map is asked about them, `Checks` looks for a reason to refuse, and then the module is
//! retyped. If the map is a table that could not be refused whatever the bodies hold, there is no survey.

mod follow_up;
mod null;
mod options;

pub use options::RemoveOptions;

use super::declare::{Callback, Configured, Declaration, SpaceTable};
use super::run_pass;
use crate::analysis::Mentions;
use crate::llvm::{Global, MAX_SPACE, Module, Value, hot};
use crate::rewrite::{Checks, Intrinsics, KeptCode, Renaming, exclusions, mangled_functions, restate_metal_spaces};
use crate::rewrite::{NodeScope, SpaceMap, Survey, TypeMap, has_versions, is_named_in_metadata, retype};
use crate::targets::mangling::{space_number, spelled_spaces};
use crate::targets::{JULIA_SPACES, Target, kernels};
use crate::{Error, Report};
use follow_up::FollowUp;
use options::TableOptions;

pub const PASSES: &[Declaration] = &[
    Declaration::new("remove-julia-addrspaces", "Julia's spaces 10 to 13 become 0", "removal.md", |entries| {
        Ok(removing(RemoveOptions::read(entries), remove_julia_addrspaces_with))
    })
    .in_place_of("RemoveJuliaAddrspaces"),
    Declaration::new("remove-addrspaces", "every space becomes 0, or what a callback says", "removal.md", |entries| {
        let options = RemoveOptions::read(entries);
        let keeps_blocks = !options.mangled_names;
        let run = move |module: &mut Module, callback: Callback| match callback {
            Callback::None => remove_addrspaces_with(module, |_| 0, &options),
            Callback::Remap(remap) => remove_addrspaces_with(module, remap, &options),
            Callback::Chooser(_) => Err(Callback::unwanted()),
        };
        Ok(Configured::with_callback(run).keeping_blocks(keeps_blocks))
    })
    .in_place_of("RemoveAddrspaces"),
    Declaration::new("remap-addrspaces", "spaces go through a table, once", "removal.md", |entries| {
        let (options, table) = (RemoveOptions::read(entries), SpaceTable::new(TableOptions::read(entries).rows)?);
        if table.sources().next().is_none() {
            return Err(Error::invalid("the map is empty; write it as in remap-addrspaces<1=2;10-13=0>"));
        }
        Ok(removing(options, move |module, options| {
            remove_by_table(module, table.sources(), &|space| table.get(space), options)
        }))
    }),
];

/// A pass that runs some form of removal.
pub fn removing(
    options: RemoveOptions,
    run: impl Fn(&mut Module, &RemoveOptions) -> Result<Report, Error> + 'static,
) -> Configured {
    // Declarations that come to share a name merge.
    let keeps_blocks = !options.mangled_names;
    Configured::new(move |module| run(module, &options)).keeping_blocks(keeps_blocks)
}

/// Julia's map: spaces 10 to 13 become 0, and the others stay.
pub fn map_julia_space(space: u32) -> u32 {
    if JULIA_SPACES.contains(&space) { 0 } else { space }
}

/// [`remove_addrspaces`] with [`map_julia_space`], but faster, because it knows the whole map in advance.
pub fn remove_julia_addrspaces(module: &mut Module) -> Result<bool, Error> {
    remove_julia_addrspaces_with(module, &RemoveOptions::default()).map(|report| report.changed)
}

/// [`remove_julia_addrspaces`] with options, and a fuller answer.
pub fn remove_julia_addrspaces_with(module: &mut Module, options: &RemoveOptions) -> Result<Report, Error> {
    const COUNT: usize = (*JULIA_SPACES.end() - *JULIA_SPACES.start() + 1) as usize;
    let moves: [_; COUNT] = std::array::from_fn(|index| (JULIA_SPACES.start() + index as u32, 0));
    remove_by_moves(module, Some(&moves), &map_julia_space, options)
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
    run_pass(module, || remove_after_survey(module, &mut remap, options))
}

/// For a `table` that moves no space but the `listed` ones, which are in ascending order, and that may be asked about any.
pub fn remove_by_table(
    module: &mut Module,
    listed: impl IntoIterator<Item = u32>,
    table: &dyn Fn(u32) -> u32,
    options: &RemoveOptions,
) -> Result<Report, Error> {
    /// A longer table costs more to check than a small module does to survey.
    const MOST_ROWS: usize = 64;
    let mut moves: Vec<_> = listed.into_iter().take(MOST_ROWS + 1).map(|space| (space, table(space))).collect();
    let is_usable = moves.len() <= MOST_ROWS && moves.iter().all(|&(_, to)| to <= MAX_SPACE);
    moves.retain(|(from, to)| from != to);
    remove_by_moves(module, is_usable.then_some(&moves), table, options)
}

/// `moves`, if given, are all that `table` makes, in ascending order.
#[inline(always)]
fn remove_by_moves(
    module: &Module,
    moves: Option<&[(u32, u32)]>,
    table: &dyn Fn(u32) -> u32,
    options: &RemoveOptions,
) -> Result<Report, Error> {
    let remove = || {
        // Reusing the structs of an earlier run takes a survey of those in use.
        if let Some(moves) = moves
            && !(options.keep_code || options.mangled_names || has_versions(module.context()))
            && let Some(report) = remove_at_once(module, moves, options)
        {
            return Ok(report);
        }
        remove_after_survey(module, &mut |space| table(space), options)
    };
    hot(|| run_pass(module, remove))
}

/// Gives `None`, with the module untouched, if the checks fail when every space of the table is taken to be in use.
#[inline(always)]
fn remove_at_once(module: &Module, moves: &[(u32, u32)], options: &RemoveOptions) -> Option<Report> {
    let spaces = &SpaceMap::of_rows(moves);
    let target = Target::of(module);
    let mut types = TypeMap::new(spaces);
    let mut checks = Checks { module, target, spaces, types: &mut types, moves, force: options.force };
    if !checks.moves_only_plain_pointers() {
        return None;
    }
    let intrinsics = checks.check_globals(true).ok()?;
    let follow_up = FollowUp::is_needed(target, spaces, options).then(|| FollowUp::plan(target, spaces, None, options));
    Some(apply(module, spaces, &mut types, &intrinsics, None, follow_up, options))
}

#[inline(never)]
fn remove_after_survey<'c>(
    module: &Module<'c>,
    remap: &mut dyn FnMut(u32) -> u32,
    options: &RemoveOptions,
) -> Result<Report, Error> {
    let mut spaces = SpaceMap::default();
    spaces.ask([0], remap)?;
    let mut survey = Survey::of(module, node_scope(options), options.max_threads);
    spaces.ask(survey.spaces.iter().copied(), remap)?;
    if options.skip_metadata && is_named_in_metadata(&moving_globals(module, &spaces)) {
        survey = Survey::of(module, NodeScope::Everywhere, options.max_threads);
        spaces.ask(survey.spaces.iter().copied(), remap)?;
    }
    spaces.ask(module.default_spaces(), remap)?;
    let mangled = if options.mangled_names { mangled_functions(module, &kernels(module)) } else { Vec::new() };
    for name in mangled.iter().map(|function| function.name()) {
        spaces.ask(spelled_spaces(&name).filter_map(space_number).filter(|&space| space <= MAX_SPACE), remap)?;
    }
    if spaces.all_moves().next().is_none() {
        return Ok(Report::default());
    }

    let moves: Vec<_> = spaces.moves_among(&survey.spaces);
    let (target, mut types) = (Target::of(module), TypeMap::new(&spaces));
    if has_versions(module.context()) {
        types.reuse_structs(&survey.types);
    }
    let mut checks = Checks { module, target, spaces: &spaces, types: &mut types, moves: &moves, force: options.force };
    let intrinsics = checks.check_globals(true)?;
    let code = options.keep_code.then(|| KeptCode::plan(module, target, &spaces, &survey)).transpose()?;
    checks.check_pointers(&survey.constants)?;
    let renaming =
        if mangled.is_empty() { Renaming::default() } else { plan_names(module, &mangled, &spaces, &mut types)? };

    let follow_up = Some(FollowUp::plan(target, &spaces, code, options));
    let mut report = apply(module, &spaces, &mut types, &intrinsics, Some(&survey), follow_up, options);
    report.changed |= !renaming.is_empty();
    renaming.apply(module);
    Ok(report)
}

#[cold]
fn plan_names<'c>(
    module: &Module<'c>,
    mangled: &[Global<'c>],
    spaces: &SpaceMap,
    types: &mut TypeMap<'_, 'c>,
) -> Result<Renaming<'c>, Error> {
    let target = Target::of(module);
    let dialect = target.dialect();
    let respell = &mut |_: Global, old: &str| match if old.is_empty() { Some(0) } else { space_number(old) } {
        Some(space) if spaces.moves(space) => target.mangled_space(spaces.get(space), dialect),
        _ => old.into(),
    };
    Renaming::plan(module, mangled, dialect.is_opencl, respell, types, "Leave out the option `mangled-names`")
}

#[inline(always)]
fn apply<'c>(
    module: &Module<'c>,
    spaces: &SpaceMap,
    types: &mut TypeMap<'_, 'c>,
    intrinsics: &Intrinsics<'c>,
    survey: Option<&Survey<'c>>,
    follow_up: Option<Box<FollowUp<'c>>>,
    options: &RemoveOptions,
) -> Report {
    let scope = survey.map_or(node_scope(options), |survey| NodeScope::Known(&survey.constants_in_nodes));
    let retyped = retype(module, types, intrinsics, scope, options.max_threads);

    let mapped_spaces = match survey {
        Some(survey) => spaces.moves_among(&survey.spaces),
        None => types.moves_met(),
    };
    let changed = !mapped_spaces.is_empty() || follow_up.as_ref().is_some_and(|follow_up| follow_up.changes_layout());
    if changed && !retyped.exclusions.is_empty() {
        let mut moves = spaces.moves_among(&[&[0], &module.default_spaces()[..]].concat());
        moves.extend(&mapped_spaces);
        exclusions::drop_falsified(retyped.exclusions.into_iter(), &moves);
    }
    if changed {
        restate_metal_spaces(module, |_, _, stated| spaces.get(stated));
    }
    if let Some(follow_up) = follow_up {
        follow_up.apply(module);
    }
    Report { changed, mapped_spaces, casts_removed: retyped.casts_removed, ..Report::default() }
}

fn moving_globals<'c>(module: &Module<'c>, spaces: &SpaceMap) -> Vec<Value<'c>> {
    let mut moved = Mentions::new(|space| spaces.moves(space));
    module.globals().map(|global| global.value()).filter(|global| moved.in_type(global.ty())).collect()
}

fn node_scope<'a, 'c>(options: &RemoveOptions) -> NodeScope<'a, 'c> {
    if options.skip_metadata { NodeScope::Essential } else { NodeScope::Everywhere }
}
