//! Sends every address space of a module through a map.
//!
//! A survey finds the spaces in use, the map is asked about them, `Checks` looks for a reason to refuse, and then the module is
//! retyped. If the map is a table that could not be refused whatever the bodies hold, there is no survey.

mod null;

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
use smallvec::SmallVec;

/// The options of [`remove_addrspaces_with`]. All are off by default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RemoveOptions {
    force: bool,
    keep_null_valid: bool,
    skip_metadata: bool,
    keep_code: bool,
    mangled_names: bool,
    max_threads: usize,
}

impl RemoveOptions {
    /// Accepts a change of pointer size, index width or alignment, one that a statepoint collector would notice, and one
    /// of a space that means something to the target, such as a GPU's local memory or an x86 segment.
    /// The result may then behave differently, but it is still valid IR.
    #[must_use]
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Marks each function whose body has a pointer that moves to space 0 as `null_pointer_is_valid`. Without this, only
    /// the pointers of spaces in which the target may have an object at address 0 count.
    #[must_use]
    pub fn keep_null_valid(self, keep_null_valid: bool) -> Self {
        Self { keep_null_valid, ..self }
    }

    /// Searches debug info and the attachments of instructions only if metadata names a global that changes. A constant
    /// such as `ptr addrspace(10) null` inside such a node may then keep its old space. All else comes out the same.
    #[must_use]
    pub fn skip_metadata(self, skip_metadata: bool) -> Self {
        Self { skip_metadata, ..self }
    }

    /// Leaves functions where they are when their space is mapped. An address that is used as a value gets a cast.
    #[must_use]
    pub fn keep_code(self, keep_code: bool) -> Self {
        Self { keep_code, ..self }
    }

    /// Makes the address spaces in the mangled names of functions follow the map, as in `_Z4loadPU3AS1i`.
    #[must_use]
    pub fn mangled_names(self, mangled_names: bool) -> Self {
        Self { mangled_names, ..self }
    }

    /// Limits the threads that read a large module, the calling one included. With 0 there is one for each core.
    #[must_use]
    pub fn max_threads(self, max_threads: usize) -> Self {
        Self { max_threads, ..self }
    }

    pub(crate) fn may_merge_functions(&self) -> bool {
        self.mangled_names
    }

    fn node_scope<'a, 'c>(&self) -> NodeScope<'a, 'c> {
        if self.skip_metadata { NodeScope::Essential } else { NodeScope::Everywhere }
    }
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
    module: &Module,
    listed: impl IntoIterator<Item = u32>,
    table: &dyn Fn(u32) -> u32,
    options: &RemoveOptions,
) -> Result<Report, Error> {
    /// A longer table costs more to check than a small module does to survey.
    const MOST_ROWS: usize = 64;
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
    let mut survey = Survey::of(module, options.node_scope(), options.max_threads);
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
    let scope = survey.map_or(options.node_scope(), |survey| NodeScope::Known(&survey.constants_in_nodes));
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
