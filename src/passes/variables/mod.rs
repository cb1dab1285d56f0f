//! `pack-variables` turns the variables of one space into offsets from a base that the host provides, and
//! `unpack-params` turns a kernel's local buffers into offsets from one variable.
//!
//! A *block* is the memory behind one base. What the host can share between kernels decides which blocks there are.
//!
//! | Strategy | When | Blocks | A function finds a variable at | Cost |
//! |---|---|---|---|---|
//! | One block | The memory outlives a launch: any but local. | one for the module, filled by a new kernel | base + constant | a parameter |
//! | Agreed offsets | Local memory, and a helper's variable has one offset under all its kernels. | one for each kernel, with only what that reaches | base + constant | a parameter |
//! | Table | Local memory, and agreeing would make a kernel's block larger. | the same, each packed on its own | base + a load from the kernel's constant table | two parameters and a load |
//! | `each` | The host wants to bind variables one by one. | one for each variable | its own base | a parameter for each |
//!
//! The second and the third are chosen for each variable, and a kernel always knows its own offsets. Local memory is
//! scarce, so a load is preferred to a larger block. With `hook`, a call gives the base in place of a parameter. No
//! signature changes then, so no table can be handed on, and the kernels agree even if that leaves gaps.
//!
//! 1. `uses` finds the functions that name a variable, and `calls` those that lead to them. `refusals` checks both.
//! 2. `plan` decides what each function is handed, with the offsets from `layout`.
//! 3. `edit` changes the functions, and `initializer` adds the kernel that writes the initial values.

mod calls;
mod debug_info;
mod edit;
mod initializer;
mod kernel_arg_lists;
mod layout;
mod open_arrays;
mod options;
mod plan;
mod refusals;
mod unpack;
mod uses;

pub use options::{Memory, PackOptions, UnpackOptions};
pub use unpack::unpack_params;

use super::declare::{Callback, Chooser, Configured, Declaration, Destination};
use super::run_pass;
use crate::analysis::{USED_LISTS, describe_kernels};
use crate::llvm::{Glob, Global, Value};
use crate::rewrite::separate_called_kernels;
use crate::rewrite::with_direct_calls;
use crate::targets::{Role, Target};
use crate::{Block, Error, Kernel, Module, Parameter, ParameterSource, Report, ValueRef};
use calls::CallGraph;
use edit::Editor;
use plan::Plan;
use rustc_hash::FxHashMap;
use uses::Uses;

pub const PASSES: &[Declaration] = &[
    Declaration::new("pack-variables", "variables become parameters of kernels", "variables.md", |entries| {
        let options = PackOptions::read(entries);
        options.checked()?;
        Ok(Configured::with_callback(move |module, callback| match callback {
            Callback::None => pack_chosen(module, &options, &mut |_| Ok(Destination::AsConfigured)),
            Callback::Chooser(chooser) => pack_chosen(module, &options, chooser),
            Callback::Remap(_) => Err(Callback::unwanted()),
        }))
    }),
    Declaration::new(
        "unpack-params",
        "a kernel's local buffers become offsets into one array",
        "variables.md",
        |entries| {
            let options = UnpackOptions::read(entries);
            options.checked()?;
            Ok(Configured::new(move |module| unpack_params(module, &options)))
        },
    ),
];

/// Replaces the variables that `wanted` picks by offsets from a base pointer, which each kernel that reaches one gets as a
/// new last parameter. [`Report::blocks`] says what the host has to provide.
///
/// `wanted` sees each variable of the chosen space that passes the filter, before anything changes.
///
/// # Errors
///
/// If a variable may be named from outside, or a function that needs the base cannot get it. The module is then untouched.
pub fn pack_variables(
    module: &mut Module,
    options: &PackOptions,
    mut wanted: impl FnMut(ValueRef<'_>) -> bool,
) -> Result<Report, Error> {
    pack_chosen(module, options, &mut |variable| Ok(wanted(ValueRef::new(variable)).into()))
}

fn pack_chosen(module: &mut Module, options: &PackOptions, chooser: Chooser) -> Result<Report, Error> {
    let memory = options.checked()?;
    run_pass(module, || {
        let space = memory.space(Target::of(module))?;
        let (chosen, unmatched_filters) = choose(module, space, options, chooser)?;
        let pack = || with_direct_calls(module, options.whole_program, || pack(module, space, &chosen, options));
        let report = if chosen.is_empty() { Report::default() } else { pack()? };
        Ok(Report { unmatched_filters, kernels: kernels_with(module, &report.blocks), ..report })
    })
}

fn kernels_with(module: &Module, blocks: &[Block]) -> Vec<Kernel> {
    let mut kernels = describe_kernels(module);
    // On a CPU and on Metal, nothing marks the new kernel as one.
    let initializer = blocks.first().and_then(|block| block.initializer.clone());
    if let Some(name) = initializer.filter(|name| kernels.iter().all(|kernel| kernel.name != *name)) {
        let taken = blocks.iter().flat_map(|block| &block.kernels).filter(|(kernel, _)| *kernel == name);
        let parameters = vec![Parameter::of(ParameterSource::Block(0)); taken.count()];
        kernels.push(Kernel { name, group_size: None, parameters });
    }
    let mut by_name: FxHashMap<String, &mut Kernel> =
        kernels.iter_mut().map(|kernel| (kernel.name.clone(), kernel)).collect();
    for (position, block) in blocks.iter().enumerate() {
        for (name, parameter) in &block.kernels {
            if let Some((kernel, index)) = by_name.get_mut(name).zip(*parameter) {
                kernel.parameters[index] = Parameter::of(ParameterSource::Block(position));
            }
        }
    }
    kernels
}

/// Also gives the filters that match nothing.
fn choose<'c>(
    module: &Module<'c>,
    space: u32,
    options: &PackOptions,
    chooser: Chooser,
) -> Result<(Vec<Global<'c>>, Vec<String>), Error> {
    let read =
        |text: &String| Glob::new(text).map_err(|problem| Error::invalid(format!("bad glob '{text}': {problem}")));
    let globs: Vec<Glob> = options.name.iter().map(read).collect::<Result<_, _>>()?;
    let for_compiler = refusals::read_by_compiler(Target::of(module));
    let is_candidate = |variable: &Global<'c>| {
        let is_idle = variable.is_declaration() && !variable.is_used();
        variable.ty().space() == Some(space) && !is_idle && !for_compiler.contains(&variable.value())
    };
    let (mut chosen, mut has_matched) = (Vec::new(), vec![false; globs.len()]);
    for variable in module.variables().filter(is_candidate) {
        let matching = (0..globs.len()).filter(|&position| globs[position].matches(&variable.name()));
        if matching.inspect(|&position| has_matched[position] = true).count() > 0 || globs.is_empty() {
            match chooser(variable.value())? {
                Destination::Nowhere => {}
                Destination::AsConfigured => chosen.push(variable),
                Destination::Space(_) => return Err(Callback::unwanted()),
            }
        }
    }
    let unmatched = options.name.iter().zip(has_matched).filter(|(_, has_matched)| !has_matched);
    Ok((chosen, unmatched.map(|(text, _)| format!("pack-variables<name={text}>")).collect()))
}

fn pack<'c>(module: &Module<'c>, space: u32, chosen: &[Global<'c>], options: &PackOptions) -> Result<Report, Error> {
    let target = Target::of(module);
    let mut uses = Uses::find(module, refusals::measure(target, space, chosen, options)?);
    let mut graph = CallGraph::new(module, &uses);
    refusals::check_uses(module, &uses, options)?;
    refusals::check_functions(module, &graph, module.context().integer_type(8).pointer_in(space), options)?;
    options.hook.iter().for_each(|hook| graph.add_unnamed_calls(target, hook, options.whole_program));

    let (is_local, mut functions_copied) = (target.language_role(space) == Some(Role::Local), 0);
    if is_local && !options.each && options.hook.is_none() {
        // Under its caller, a kernel works on the caller's block.
        let kernels =
            graph.needing_any().into_iter().filter(|&node| graph.is_kernel[node]).map(|node| graph.functions[node]);
        functions_copied = separate_called_kernels(target, kernels);
        if functions_copied > 0 {
            uses = Uses::find(module, uses.variables);
            graph = CallGraph::new(module, &uses);
        }
    }
    let plan = match (options.each, is_local) {
        (true, _) => Plan::block_for_each(&uses.variables, &graph),
        (false, true) => Plan::block_for_each_kernel(&uses.variables, &graph, options.hook.is_some()),
        (false, false) => Plan::one_block(&uses.variables, &graph),
    };

    let name_at = |position: usize| String::from_utf8_lossy(&uses.variables[position].global.name()).into_owned();
    let words = [(Role::Local, "local"), (Role::Global, "global"), (Role::Constant, "constant")];
    let role = words.into_iter().find(|&(role, _)| target.language_role(space) == Some(role)).map(|(_, word)| word);
    let block_of = |layout: &layout::Layout| {
        let variables = layout.offsets.iter().map(|(&position, &offset)| (name_at(position), offset)).collect();
        Block { space, role, size: layout.size, alignment: layout.alignment, variables, ..Block::default() }
    };
    let mut blocks: Vec<Block> = plan.layouts.iter().map(block_of).collect();
    let editor = Editor { module, target, space, uses: &uses, graph: &graph, plan: &plan, options };
    editor.run(&mut blocks);
    if !is_local {
        initializer::add_kernel(&editor, &mut blocks);
    }
    open_arrays::step_through_bytes(module, &uses.variables);
    erase(module, &uses);
    Ok(Report { blocks, functions_copied, ..Report::of_change(true) })
}

/// For variables that no instruction uses any more.
fn erase<'c>(module: &Module<'c>, uses: &Uses<'c>) {
    let variables = || uses.variables.iter().map(|variable| variable.global);
    debug_info::unlist(module, variables());
    for list in USED_LISTS.iter().filter_map(|name| module.global_named(name)) {
        let Some(old) = list.initializer().filter(|&entries| uses.affects(entries)) else { continue };
        let kept: Vec<Value> = old.parts().filter(|&entry| !uses.affects(entry)).collect();
        let ty = old.ty().subtypes()[0].array_of(kept.len() as u32);
        list.set_value_type(ty);
        list.set_type(list.ty().pointing_to(ty));
        list.slot(0).set(ty.constant_of(&kept));
        if kept.is_empty() {
            list.erase_variable();
        }
    }
    variables().flat_map(Global::operand_slots).for_each(|slot| slot.set(slot.get().ty().poison()));
    variables().for_each(|variable| variable.erase_variable());
}
