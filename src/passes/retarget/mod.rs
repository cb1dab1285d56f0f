//! `retarget`: takes a module from its own triple to another.
//!
//! `route` sends each space to the one with the same role. `follow` then makes every plan while the module is untouched,
//! because any of them may refuse, and carries them out in four phases.

mod arguments;
mod calls;
mod code;
mod device;
mod handles;
mod held_pointers;
mod homes;
mod kernels;
mod launches;
mod memory;
mod names;
mod nulls;
mod numbers;
mod options;
mod printing;
mod route;
mod symbols;

pub use options::RetargetOptions;

use super::declare::{Configured, Declaration};
use super::run_pass;
use crate::analysis::{describe_kernels, intrinsic_calls};
use crate::llvm::{Function, OwnedModule};
use crate::rewrite::{
    Checks, KeptCode, answer_on_device, link_lists, questions_for_device, restate_metal_spaces, settle_memmove,
};
use crate::rewrite::{NodeScope, Survey, TypeMap, renumber_debug_spaces, retype};
use crate::targets::{self, Target};
use crate::{Error, Module, Report};
use arguments::NewSignatures;
use code::Inventory;
use memory::Memory;
use printing::Printing;
use route::Route;
use rustc_hash::FxHashSet;

pub const PASSES: &[Declaration] =
    &[Declaration::new("retarget", "the module goes to another GPU or CPU", "retarget.md", |entries| {
        let options = RetargetOptions::read(entries);
        let new_triple = Some(options.checked()?.0.into());
        Ok(Configured { new_triple, ..Configured::new(move |module| retarget(module, &options)) })
    })];

/// Takes a module from its own triple to another, among SPIR, AMDGPU, NVPTX, Metal and CPUs.
///
/// Each address space goes to the one with the same role. Null, calling conventions, signatures, mangled names and
/// debug info follow, and memory keeps its layout.
///
/// # Errors
///
/// If either target is not known, or the module holds what the new one cannot have. The module is then untouched.
pub fn retarget(module: &mut Module, options: &RetargetOptions) -> Result<Report, Error> {
    let (module, (triple, spaces)) = (&*module, options.checked()?);
    run_pass(module, || {
        let (source, destination) = (OwnedModule::empty(module.context()), OwnedModule::empty(module.context()));
        route::describe_source(module, source.get())?;
        route::describe_destination(triple, options.layout.as_deref(), destination.get())?;
        let (triple, layout) = (destination.get().triple(), destination.get().data_layout());
        // On a CPU nothing marks them any more.
        let kernels = describe_kernels(module);
        if module.triple() == triple && module.data_layout() == layout && spaces.is_empty() {
            return Ok(Report { kernels, ..Report::default() });
        }
        let survey = Survey::of(module, NodeScope::Everywhere, options.max_threads);
        let route = Route::find(module, Target::of(source.get()), Target::of(destination.get()), &spaces, &survey)?;
        Ok(Report { kernels, ..follow(module, &route, &survey, options)? })
    })
}

fn follow<'c>(
    module: &Module<'c>,
    route: &Route<'_, 'c>,
    survey: &Survey<'c>,
    options: &RetargetOptions,
) -> Result<Report, Error> {
    let (mut types, kernels) = (TypeMap::new(&route.spaces), targets::kernels(module));
    // The map remembers its answers, so it must know both of these before it is asked anything.
    types.via_generic = route.via_generic.as_ref();
    let has_handles = route.replace_handles(survey, &mut types)?;

    // The checks of code and of memory share one walk, which also lists what the phases will edit.
    code::check_globals(module, route, survey, &kernels)?;
    let mut memory = Memory::new(module, route, &mut types);
    memory.check_globals(survey)?;
    let inventory = Inventory::take(module, route, &mut memory)?;
    let held_pointers = memory.into_held_pointers();
    numbers::check(module, route, &held_pointers.shortened)?;
    homes::check_sharing(module, route, options.static_locals)?;
    kernels::check(module, route, &kernels)?;
    symbols::check(module, route, &kernels)?;
    let launches = launches::read(module, route, &kernels)?;
    let printing = if options.keep_names { Printing::default() } else { Printing::plan(module, route)? };
    let lasting_calls: Vec<_> = inventory.calls.iter().copied().filter(|&call| !printing.replaces(call)).collect();
    let kept_code = KeptCode::plan(module, route.new, &route.spaces, survey)?;
    let (spaces, moves) = (&route.spaces, &route.spaces.all_moves().collect::<Vec<_>>());
    let mut checks = Checks { module, target: Target::of(module), spaces, types: &mut types, moves, force: false };
    let intrinsics = checks.check_globals(false)?;
    let renaming =
        (!options.keep_names).then(|| names::plan(module, route, &kernels, has_handles, &mut types)).transpose()?;
    let signatures = match options.keep_signatures {
        true => NewSignatures::default(),
        false => NewSignatures::plan(module, route, &kernels, &lasting_calls, &mut types)?,
    };
    homes::check(module, route, survey, &inventory, &signatures.converted_calls())?;
    device::check(module, route, survey, &kernels)?;
    let generic_parameters = kernels::generic_parameters(module, route, &kernels);
    let lists = link_lists::find(module, |_| true);

    // 1. Every type changes at once.
    device::drop_meaningless_zeros(module, route);
    module.take_target_of(route.new.module());
    let scope = NodeScope::Known(&survey.constants_in_nodes);
    let retyped = retype(module, &mut types, &intrinsics, scope, options.max_threads);
    // They list the old target's numbers.
    let exclusion = module.context().metadata_kind("noalias.addrspace");
    retyped.exclusions.iter().for_each(|(access, _)| access.set_attachment(exclusion, None));
    restate_metal_spaces(module, |_, _, stated| route.spaces.get(stated));

    // 2. The instructions that the walk listed are mended, before phase 3 replaces some of them.
    kept_code.apply(module);
    calls::restate(module, route, &inventory.calls);
    held_pointers.apply(module, &types);
    inventory.scoped.iter().for_each(|atomic| atomic.set_system_scope());
    printing.apply(module, route);

    // 3. Objects leave the generic space, and signatures change. Only the `byval` copies that the new signatures keep
    // have to move, and a kernel's plain copy is made of the finished body.
    homes::apply(module, route, &inventory.allocas);
    signatures.apply(module, route);
    homes::apply_to_copies(module, route);
    let functions_copied = kernels::set_up(module, route, &kernels, generic_parameters);
    intrinsic_calls(module, |name| name == "llvm.memmove").into_iter().for_each(|call| settle_memmove(module, call));
    launches::restate(module, route, launches);
    nulls::guard_casts(module, route, &kernels);

    // 4. What only describes the code follows. Declarations can merge now that their types are final.
    lists.into_iter().for_each(|list| link_lists::restore(list, Some(route.new.code_space())));
    renaming.into_iter().for_each(|renaming| renaming.apply(module));
    if route.changes_debug_numbers() {
        renumber_debug_spaces(module, &|number| route.debug_number(number, true), &|number| {
            route.debug_number(number, false)
        });
    }
    if route.leaves_architecture {
        let names = route.old.own_metadata().iter().filter(|name| !route.new.own_metadata().contains(name));
        names.for_each(|name| module.erase_metadata_named(name));
    }
    fit_to_tools(module, route, &kernels, options.keep_names);
    let mapped_spaces = route.spaces.moves_among(&survey.spaces);
    Ok(Report {
        changed: true,
        mapped_spaces,
        casts_removed: retyped.casts_removed,
        functions_copied,
        ..Report::default()
    })
}

/// What the new target's library, back end and linker need. Declarations may go now, since no plan holds them.
fn fit_to_tools<'c>(module: &Module<'c>, route: &Route, kernels: &FxHashSet<Function<'c>>, keep_names: bool) {
    let target = Target::of(module);
    if route.leaves_architecture && !keep_names {
        questions_for_device(target, route.dialect.is_opencl)
            .into_iter()
            .for_each(|question| answer_on_device(target, question));
        handles::fit_to_library(module, route, kernels);
    }
    printing::erase_printf(module, route);
    device::mark_convergent(module, route);
    symbols::restate(module, route, kernels, keep_names);
    if route.leaves_architecture && route.new.writes_ptx() {
        // LLVM 19's back end for it crashes at a function that claims to describe its calls.
        module.drop_claims_of_described_calls();
    }
}
