//! Makes the kernel that writes the initial values into a block.

use super::edit::{Editor, Values};
use super::kernel_arg_lists::start_descriptions;
use super::plan::Input;
use super::uses::{MOST_NARROW_BYTES, WIDE_BYTES};
use crate::Block;
use crate::llvm::{Builder, Module, Type, Value, ValueKind};
use crate::targets::Role;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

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
    let pieces_of = |(position, content): (usize, _)| (position, Pieces::of(module, content, variables[position].size));
    let pieces: Vec<_> = contents.into_iter().map(pieces_of).collect();
    let all_leaves = pieces.iter().flat_map(|(_, pieces)| &pieces.leaves).map(|&(_, leaf)| leaf);
    let expanded = editor.expand(all_leaves, builder, |variable| editor.address_of(variable, None, to_name, builder));
    for (position, Pieces { cleared, leaves }) in pieces {
        let start = editor.address_of(position, None, to_write, builder);
        if cleared > 0 {
            // The optimizer would make a `memset` of it again.
            kernel.set_string_attribute("no-builtins", "");
            let bits = module.pointer_layout(start.ty().space().expect("it is an address")).index_bits;
            let (inside, offset) = builder.repeat(module.context().integer_type(bits), cleared, WIDE_BYTES);
            inside.store(wide_type(module).null(), inside.offset_by(start, offset), WIDE_BYTES);
        }
        leaves
            .into_iter()
            .for_each(|leaf| write(module, builder, start, variables[position].alignment, leaf, &expanded));
    }

    let taken: Vec<_> = (0..inputs.len()).cycle().zip(parameters.into_iter().map(Some)).collect();
    editor.announce_blocks(kernel, &taken, blocks);
    blocks.iter_mut().for_each(|block| block.initializer = Some(name.clone()));
}

/// How one variable is written. SPIR-V has no `memset`, and its writers make a constant of that size for one.
struct Pieces<'c> {
    /// How many bytes a loop clears first.
    cleared: u64,
    /// What is stored then, at each offset.
    leaves: Vec<(u64, Value<'c>)>,
}

fn wide_type<'c>(module: &Module<'c>) -> Type<'c> {
    module.context().integer_type(32).vector_of((WIDE_BYTES / 4) as u32)
}

impl<'c> Pieces<'c> {
    fn of(module: &Module<'c>, content: Value<'c>, size: u64) -> Self {
        let narrow = leaves_of(module, content);
        if size <= MOST_NARROW_BYTES {
            return Self { cleared: 0, leaves: narrow };
        }
        let (whole_pieces, wide) = (size / WIDE_BYTES, wide_type(module));
        let end = whole_pieces * WIDE_BYTES;
        // A piece with an address in it has no value here, so its leaves stay as they are.
        let (mut read, mut rest) = (BTreeMap::new(), Vec::new());
        for (offset, leaf) in narrow.into_iter().filter(|&(_, leaf)| leaf != leaf.ty().null()) {
            let last = offset + module.size_of(leaf.ty()).unwrap_or(1).max(1) - 1;
            let mut is_known = |piece: u64| {
                let value = || module.read_constant(content, piece * WIDE_BYTES, wide).filter(|_| piece < whole_pieces);
                read.entry(piece * WIDE_BYTES).or_insert_with(value).is_some()
            };
            let unknown = (offset / WIDE_BYTES..=last / WIDE_BYTES).filter(|&piece| !is_known(piece));
            rest.extend((unknown.count() > 0).then_some((offset, leaf)));
        }
        let known: Vec<_> = read.into_iter().filter_map(|(offset, value)| Some((offset, value?))).collect();
        let tail = (end, module.context().integer_type(8).array_of((size - end) as u32).null());
        Self {
            cleared: if known.len() as u64 == whole_pieces { 0 } else { end },
            leaves: [tail].into_iter().chain(known).chain(rest).collect(),
        }
    }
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
