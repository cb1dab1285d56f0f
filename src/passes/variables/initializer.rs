//! Makes the kernel that writes the initial values into a block.

use super::edit::{Editor, Values};
use super::kernel_arg_lists::start_descriptions;
use super::plan::Input;
use crate::Block;
use crate::llvm::{Builder, Module, Value, ValueKind};
use crate::targets::Role;
use rustc_hash::FxHashMap;

const NAME: &str = "__init_variables";

fn is_undefined(constant: Value) -> bool {
    matches!(constant.kind(), ValueKind::Undef | ValueKind::Poison)
}

/// It takes every block. Nothing can write constant memory, so it takes such a block as global memory, and a second time
/// as constant memory if an initial value holds an address in it.
pub fn add_kernel(editor: &Editor, blocks: &mut [Block]) {
    let (module, target, variables) = (editor.module, editor.target, &editor.uses.variables);
    let contents = variables
        .iter()
        .enumerate()
        .filter_map(|(position, variable)| Some((position, variable.global.initializer()?)));
    let contents: Vec<(usize, Value)> = contents.filter(|&(_, content)| !is_undefined(content)).collect();
    if contents.is_empty() {
        return;
    }
    let is_constant = target.language_role(editor.space) == Some(Role::Constant);
    let mut spaces = vec![target.space_for(Role::Global).filter(|_| is_constant).unwrap_or(editor.space)];
    spaces.extend(
        (is_constant && contents.iter().any(|&(_, content)| editor.uses.affects(content))).then_some(editor.space),
    );
    let inputs: Vec<Input> =
        if editor.options.each { (0..blocks.len()).map(Input::Own).collect() } else { vec![Input::Base] };
    let types: Vec<_> = spaces.iter().flat_map(|&space| inputs.iter().map(move |_| editor.base_type(space))).collect();

    let is_free = |name: &String| module.global_named(name.as_bytes()).is_none();
    let name = [NAME.into()]
        .into_iter()
        .chain((2..).map(|number| format!("{NAME}{number}")))
        .find(is_free)
        .expect("names never run out");
    let kernel = module.add_function(name.as_bytes(), module.context().void_type().function_of(&types, false), true);
    kernel.set_calling_convention(target.kernel_convention());
    if target.dialect().is_opencl {
        start_descriptions(module, kernel);
    }
    let parameters: Vec<Value> = kernel.arguments().collect();
    parameters
        .iter()
        .zip(inputs.iter().cycle())
        .for_each(|(parameter, &input)| parameter.set_name(&editor.name_of(input)));
    let views: Vec<Values> = parameters
        .chunks(inputs.len())
        .map(|view| inputs.iter().copied().zip(view.iter().copied()).collect())
        .collect();

    let (builder, to_write, to_name) = (kernel.entry_builder(), &views[0], &views[views.len() - 1]);
    let leaves: Vec<_> =
        contents.into_iter().map(|(position, content)| (position, leaves_of(module, content))).collect();
    let all_leaves = leaves.iter().flat_map(|(_, leaves)| leaves).map(|&(_, leaf)| leaf);
    let expanded = editor.expand(all_leaves, builder, |variable| editor.address_of(variable, None, to_name, builder));
    for (position, leaves) in leaves {
        let start = editor.address_of(position, None, to_write, builder);
        leaves
            .into_iter()
            .for_each(|leaf| write(module, builder, start, variables[position].alignment, leaf, &expanded));
    }

    let taken: Vec<_> = (0..inputs.len()).cycle().zip(parameters.into_iter().map(Some)).collect();
    editor.announce_blocks(kernel, &taken, blocks);
    blocks.iter_mut().for_each(|block| block.initializer = Some(name.clone()));
}

/// The numbers, pointers, vectors and runs of zeros in a constant, with their offsets. Back ends are slow at a store of
/// a whole large aggregate.
fn leaves_of<'c>(module: &Module<'c>, content: Value<'c>) -> Vec<(u64, Value<'c>)> {
    let (mut pending, mut leaves) = (vec![(0, content)], Vec::new());
    while let Some((offset, part)) = pending.pop() {
        if is_undefined(part) {
            continue;
        }
        let elements = (0..).map_while(|index| Some((index, part.constant_element(index)?)));
        let first = pending.len();
        if part.ty().is_aggregate() && part.kind() != ValueKind::Null {
            pending.extend(elements.map(|(index, element)| (offset + module.offset_in(part.ty(), index), element)));
            pending[first..].reverse();
        } else {
            leaves.push((offset, part));
        }
    }
    leaves
}

fn write<'c>(
    module: &Module<'c>,
    builder: Builder<'c>,
    start: Value<'c>,
    alignment: u64,
    (offset, leaf): (u64, Value<'c>),
    expanded: &FxHashMap<Value<'c>, Value<'c>>,
) {
    let (place, alignment) = (builder.offset(start, offset), 1 << (alignment | offset).trailing_zeros());
    match module.size_of(leaf.ty()).filter(|_| leaf.ty().is_aggregate()) {
        Some(0) => {}
        Some(bytes) => builder.clear(place, bytes, alignment),
        None => builder.store(expanded.get(&leaf).copied().unwrap_or(leaf), place, alignment),
    }
}
