//! `retarget`: takes a module from its own triple to another.
//!
//! 1. `route` sends each space to the one with the same role.
//! 2. One walk over the code fills an `Inventory`, and `code`, `memory` and `numbers` refuse what cannot be carried over.
//! 3. The module is retyped, and `traffic` puts casts around the pointers that memory holds as generic ones.
//! 4. `calls` gives functions the new conventions, and `homes` takes allocas and variables out of the generic space. Then
//!    `arguments` gives functions their new signatures, and `kernels` gives those their convention and parameters.
//! 5. Names and debug info follow.

mod arguments;
mod calls;
mod code;
mod homes;
mod kernels;
mod memory;
mod names;
mod numbers;
mod route;
mod traffic;

use super::kept_code::KeptCode;
use super::remove::{check_for_any_target, moves_among};
use super::{describe, link_lists, run_pass};
use crate::llvm::{EmptyModule, Value};
use crate::retype::{NodeScope, Survey, TypeMap, renumber_debug_spaces, retype};
use crate::target::{self, Target, restate_metal_spaces};
use crate::{Error, Module, Report};
use arguments::NewSignatures;
use code::Inventory;
use memory::Memory;
use route::Route;
use std::collections::BTreeMap;

/// The options of [`retarget`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RetargetOptions {
    triple: String,
    layout: Option<String>,
    spaces: BTreeMap<u32, u32>,
    keep_names: bool,
    keep_signatures: bool,
    static_locals: bool,
}

impl RetargetOptions {
    /// Takes a module to this triple.
    pub fn to(triple: impl Into<String>) -> Self {
        let (layout, spaces, keep_names, keep_signatures, static_locals) = Default::default();
        Self { triple: triple.into(), layout, spaces, keep_names, keep_signatures, static_locals }
    }

    /// The new data layout, which is needed if this LLVM lacks the target.
    #[must_use]
    pub fn layout(self, layout: impl Into<String>) -> Self {
        Self { layout: Some(layout.into()), ..self }
    }

    /// Sends the space `from` to `to`, whatever its role. A space that has no role needs this.
    #[must_use]
    pub fn map_space(mut self, from: u32, to: u32) -> Self {
        self.spaces.insert(from, to);
        self
    }

    /// Leaves mangled names as they are.
    #[must_use]
    pub fn keep_names(self, keep_names: bool) -> Self {
        Self { keep_names, ..self }
    }

    /// Leaves arguments and results in the types that the old target's compiler gave them. The module then agrees with others
    /// that were retargeted in this way, and not with those that were compiled for the new target.
    #[must_use]
    pub fn keep_signatures(self, keep_signatures: bool) -> Self {
        Self { keep_signatures, ..self }
    }

    /// Says that work groups run one at a time, so that on a CPU they may share one copy of each local variable.
    #[must_use]
    pub fn static_locals(self, static_locals: bool) -> Self {
        Self { static_locals, ..self }
    }

    pub(crate) fn triple(&self) -> &str {
        &self.triple
    }
}

/// Takes a module from its own triple to another, among SPIR, AMDGPU, NVPTX, Metal and CPUs.
///
/// Each address space goes to the one with the same role. Null, calling conventions, signatures, mangled names and
/// debug info follow, and memory keeps its layout.
///
/// # Errors
///
/// If either target is not known, or the module holds what the new one cannot have. The module is then untouched.
pub fn retarget(module: &mut Module, options: &RetargetOptions) -> Result<Report, Error> {
    let module = &*module;
    run_pass(module, || {
        let (source, destination) = (EmptyModule::new(module.context()), EmptyModule::new(module.context()));
        route::describe_source(module, source.get())?;
        route::describe_destination(options, destination.get())?;
        let (triple, layout) = (destination.get().triple(), destination.get().data_layout());
        if module.triple() == triple && module.data_layout() == layout && options.spaces.is_empty() {
            return Ok(Report::default());
        }
        let survey = Survey::of(module, NodeScope::Everywhere, 0);
        let route =
            Route::find(module, Target::of(source.get()), Target::of(destination.get()), &options.spaces, &survey)?;
        follow(module, &route, &survey, options)
    })
}

fn follow<'c>(
    module: &Module<'c>,
    route: &Route<'_, 'c>,
    survey: &Survey<'c>,
    options: &RetargetOptions,
) -> Result<Report, Error> {
    let (mut types, kernels) = (TypeMap::new(&route.spaces), target::kernels(module));
    let has_handles = route.replace_handles(survey, &mut types)?;
    code::check_globals(module, route, survey, &kernels)?;
    let mut memory = Memory::new(module, route, &mut types);
    memory.check_globals(survey)?;
    let inventory = Inventory::take(module, route, &mut memory)?;
    let traffic = memory.into_traffic();
    numbers::check(module, route, &traffic.shortened)?;
    homes::check_sharing(module, route, options.static_locals)?;
    kernels::check(module, route, &kernels)?;
    let kept_code = KeptCode::plan(module, route.new, &route.spaces, survey)?;
    let intrinsics = check_for_any_target(module, &route.spaces, &mut types)?;
    let renaming =
        (!options.keep_names).then(|| names::plan(module, route, &kernels, has_handles, &mut types)).transpose()?;
    let signatures = match options.keep_signatures {
        true => NewSignatures::default(),
        false => NewSignatures::plan(module, route, &kernels, &inventory.calls, &mut types)?,
    };
    homes::check(module, route, survey, &inventory, &signatures.converted_calls())?;

    let generic_parameters = kernels::generic_parameters(module, route, &kernels);
    let lists = link_lists::find(module, |_| true);
    module.take_target_of(route.new.module());
    let retyped = retype(module, &mut types, &intrinsics, NodeScope::Known(&survey.constants_in_nodes), 0);
    // They list the old target's numbers.
    let exclusion = module.context().metadata_kind("noalias.addrspace");
    retyped.exclusions.iter().for_each(|(access, _)| access.set_attachment(exclusion, None));
    restate_metal_spaces(module, |_, _, stated| route.spaces.get(stated));
    kept_code.apply(module);
    calls::restate(module, route, &inventory.calls);
    traffic.apply(module, &types);
    inventory.scoped.iter().for_each(|atomic| atomic.set_system_scope());

    homes::apply(module, route, &inventory.allocas);
    signatures.apply(module, route);
    homes::apply_to_copies(module, route);
    let functions_copied = kernels::set_up(module, route, &kernels, generic_parameters);
    lists.into_iter().for_each(|list| link_lists::restore(list, Some(route.new.code_space())));
    renaming.into_iter().for_each(|renaming| renaming.apply(module));
    if route.changes_debug_numbers() {
        renumber_debug_spaces(module, &|number| route.debug_number(number, true), &|number| {
            route.debug_number(number, false)
        });
    }
    if route.leaves_architecture {
        drop_old_marks(module, route);
    }
    let mapped_spaces = moves_among(&route.spaces, &survey.spaces);
    Ok(Report {
        changed: true,
        mapped_spaces,
        casts_removed: retyped.casts_removed,
        functions_copied,
        ..Report::default()
    })
}

fn drop_old_marks(module: &Module, route: &Route) {
    let names = route.old.own_metadata().iter().filter(|name| !route.new.own_metadata().contains(name));
    names.for_each(|name| module.erase_metadata_named(name));
    if !route.new.has_visibility() {
        module.globals().for_each(|global| global.set_default_visibility());
    }
}

/// `reason` goes on from the value's name, and ends in the way out.
fn refusal<'c>(module: &Module<'c>, value: Value<'c>, reason: &str) -> Error {
    Error::refused(format!("cannot retarget the module: {} {reason}", describe(module, value)))
}
