//! Sends every address space of a module through a map.
//!
//! A survey finds the spaces in use, the map is asked about them, `Checks` looks for a reason to refuse, and then the module is
//! retyped. If the map is a table that could not be refused whatever the bodies hold, there is no survey.

mod null;
mod options;

pub use options::RemoveOptions;

use super::declare::{Callback, Configured, Declaration, SpaceTable};
use super::run_pass;
use crate::analysis::Mentions;
use crate::llvm::{Global, MAX_SPACE, Module, Value};
use crate::rewrite::{
    Checks, Intrinsics, KeptCode, Renaming, data_layout, exclusions, link_lists, mangled_functions,
    restate_metal_spaces,
};
use crate::rewrite::{NodeScope, SpaceMap, Survey, TypeMap, has_versions, is_named_in_metadata, retype};
use crate::target::mangling::{space_number, spelled_spaces};
use crate::target::{JULIA_SPACES, Target, kernels};
use crate::{Error, Report};
use options::TableOptions;
use smallvec::SmallVec;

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
    remove_by_table(module, JULIA_SPACES, &map_julia_space, options)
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

/// For a `table` that moves no space but the `listed` ones, and that may be asked about any.
pub fn remove_by_table(
    module: &mut Module,
    listed: impl IntoIterator<Item = u32>,
    table: &dyn Fn(u32) -> u32,
    options: &RemoveOptions,
) -> Result<Report, Error> {
    /// A longer table costs more to check than a small module does to survey.
    const MOST_ROWS: usize = 64;
    let module = &*module;
    run_pass(module, || {
        let listed: SmallVec<[u32; 16]> = listed.into_iter().take(MOST_ROWS + 1).collect();
        // Reusing the structs of an earlier run takes a survey of those in use.
        if listed.len() <= MOST_ROWS
            && !(options.keep_code || options.mangled_names)
            && listed.iter().all(|&space| table(space) <= MAX_SPACE)
            && !has_versions(module.context())
        {
            let mut spaces = SpaceMap::default();
            spaces.ask(listed, &mut |space| table(space))?;
            if let Some(report) = remove_at_once(module, &spaces, options) {
                return Ok(report);
            }
        }
        remove_after_survey(module, &mut |space| table(space), options)
    })
}

/// Gives `None`, with the module untouched, if the checks fail when every space of the table is taken to be in use.
fn remove_at_once(module: &Module, spaces: &SpaceMap, options: &RemoveOptions) -> Option<Report> {
    let moves: SmallVec<[_; 16]> = spaces.all_moves().collect();
    let (target, mut types) = (Target::of(module), TypeMap::new(spaces));
    let mut checks = Checks { module, target, spaces, types: &mut types, moves: &moves, force: options.force };
    let intrinsics = checks.moves_only_plain_pointers().then(|| checks.check_globals(true))?.ok()?;
    Some(apply(target, spaces, &mut types, &intrinsics, None, None, options))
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

    let mut report = apply(target, &spaces, &mut types, &intrinsics, Some(&survey), code, options);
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
    let respell = &mut |old: &str| match if old.is_empty() { Some(0) } else { space_number(old) } {
        Some(space) if spaces.moves(space) => target.mangled_space(spaces.get(space), dialect),
        _ => old.into(),
    };
    Renaming::plan(module, mangled, dialect.is_opencl, respell, types, "Leave out the option `mangled-names`")
}

fn apply<'c>(
    target: Target<'_, 'c>,
    spaces: &SpaceMap,
    types: &mut TypeMap<'_, 'c>,
    intrinsics: &Intrinsics<'c>,
    survey: Option<&Survey<'c>>,
    code: Option<KeptCode<'c>>,
    options: &RemoveOptions,
) -> Report {
    let module = target.module();
    let loses_address_zero =
        |(from, to): (u32, u32)| to == 0 && (options.keep_null_valid || target.zero_may_be_object(from));
    let with_address_zero: Vec<u32> =
        spaces.all_moves().filter(|&row| loses_address_zero(row)).map(|row| row.0).collect();
    let null_users = if with_address_zero.is_empty() {
        Vec::new()
    } else {
        null::users_of_address_zero(module, spaces, &with_address_zero)
    };
    let code_space = code.as_ref().map(|code| code.space);
    let link_lists =
        if spaces.moves(0) || code.is_some() { link_lists::find(module, |space| space == 0) } else { Vec::new() };
    let scope = survey.map_or(node_scope(options), |survey| NodeScope::Known(&survey.constants_in_nodes));
    let retyped = retype(module, types, intrinsics, scope, options.max_threads);

    let mapped_spaces = spaces.moves_among(survey.map_or(types.spaces_met(), |survey| &survey.spaces));
    let old_defaults = module.default_spaces();
    let [stack, functions, variables] = old_defaults.map(|space| spaces.get(space));
    let new_defaults = [stack, code_space.unwrap_or(functions), variables];
    if new_defaults != old_defaults {
        module.set_data_layout(&data_layout::with_default_spaces(&module.data_layout(), old_defaults, new_defaults));
    }
    let changed = new_defaults != old_defaults || !mapped_spaces.is_empty();
    if changed && !retyped.exclusions.is_empty() {
        let mut moves = spaces.moves_among(&[&[0], &old_defaults[..]].concat());
        moves.extend(&mapped_spaces);
        exclusions::drop_falsified(retyped.exclusions.into_iter(), &moves);
    }
    if changed {
        restate_metal_spaces(module, |_, _, stated| spaces.get(stated));
    }
    null_users.iter().for_each(|function| function.add_attribute("null_pointer_is_valid"));
    code.into_iter().for_each(|code| code.apply(module));
    link_lists.into_iter().for_each(|list| link_lists::restore(list, code_space));
    Report { changed, mapped_spaces, casts_removed: retyped.casts_removed, ..Report::default() }
}

fn moving_globals<'c>(module: &Module<'c>, spaces: &SpaceMap) -> Vec<Value<'c>> {
    let mut moved = Mentions::new(|space| spaces.moves(space));
    module.globals().map(|global| global.value()).filter(|global| moved.in_type(global.ty())).collect()
}

fn node_scope<'a, 'c>(options: &RemoveOptions) -> NodeScope<'a, 'c> {
    if options.skip_metadata { NodeScope::Essential } else { NodeScope::Everywhere }
}
