//! Keeps the spaces that Metal's kernel metadata states in step with the parameters.

use crate::llvm::{Function, Metadata, MetadataKind, Module, NamedMetadata};
use crate::targets::{subject_of, value_after};

/// `!air.kernel` repeats the space of each parameter. `new_space` gets a kernel, an index and what is stated for it.
#[inline(always)]
pub fn restate_metal_spaces<'c>(module: &Module<'c>, new_space: impl Fn(Function<'c>, usize, u32) -> u32) {
    if let Some(kernels) = module.metadata_named("air.kernel") {
        restate_in(kernels, &new_space);
    }
}

#[cold]
fn restate_in<'c>(named: NamedMetadata<'c>, new_space: &dyn Fn(Function<'c>, usize, u32) -> u32) {
    const PARAMETERS: usize = 2;
    let is_tuple = |node: &Metadata| node.kind() == MetadataKind::Tuple;
    for (position, node) in named.nodes().into_iter().enumerate().filter(|(_, node)| is_tuple(node)) {
        let parameters = node.operand_places().get(PARAMETERS).copied().flatten().filter(is_tuple);
        let Some((kernel, old)) = subject_of(node).zip(parameters) else { continue };
        let restated = |parameter: Metadata<'c>| {
            let (at, stated) = value_after(Some(parameter).filter(is_tuple)?, b"air.address_space")?;
            let (index, space) = (parameter.operands().next()?.as_integer()?, stated.as_integer()? as u32);
            let new = Some(new_space(kernel, index as usize, space)).filter(|&new| new != space)?;
            Some(parameter.with_operands(&[(at, stated.wrapped_value()?.ty().integer(new.into()).as_metadata())]))
        };
        let places = old.operand_places().iter().enumerate();
        let changes: Vec<_> = places.filter_map(|(at, &parameter)| Some((at, restated(parameter?)?))).collect();
        if !changes.is_empty() {
            named.set_node(position, node.with_operands(&[(PARAMETERS, old.with_operands(&changes))]));
        }
    }
}
