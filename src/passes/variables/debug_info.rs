//! A packed variable has no address that the linker knows. For a debugger it becomes a local variable of each function
//! that names it.

use crate::llvm::{Builder, Function, Global, Metadata, MetadataKind, Module, NamedMetadata, Value};
use crate::targets::Target;
use rustc_hash::FxHashSet;

fn descriptions(variable: Global<'_>) -> impl Iterator<Item = Metadata<'_>> {
    let kind = variable.ty().context().metadata_kind("dbg");
    variable
        .attachments()
        .into_iter()
        .filter(move |attachment| attachment.kind == kind)
        .map(|attachment| attachment.node)
}

/// The address goes into a stack slot, since in unoptimized code no register holds it for long.
pub fn declare<'c>(
    target: Target<'_, 'c>,
    function: Function<'c>,
    variable: Global<'c>,
    address: Value<'c>,
    builder: Builder<'c>,
) {
    if !function.has_debug_info() || descriptions(variable).next().is_none() {
        return;
    }
    let (start, alignment) =
        (function.instructions().next().expect("it has a body"), target.module().alignment_of(address.ty()));
    let slot = start.builder_from_here().unwrap_or(builder).alloca(address.ty(), target.alloca_space(), alignment);
    slot.name_after(variable.value(), ".addr");
    builder.store(address, slot, alignment);
    descriptions(variable).for_each(|description| builder.declare_as_local(slot, description));
}

/// Takes the variables out of the lists of their compile units and scopes, where they would hide the new ones.
pub fn unlist<'c>(module: &Module<'c>, variables: impl Iterator<Item = Global<'c>>) {
    let gone: FxHashSet<Metadata> = variables.flat_map(descriptions).collect();
    let mut owners: FxHashSet<Metadata> =
        gone.iter().filter_map(|description| description.operands().next()?.operands().next()).collect();
    owners.extend(module.metadata_named("llvm.dbg.cu").map_or(Vec::new(), NamedMetadata::nodes));
    for owner in owners.into_iter().filter(|owner| !gone.is_empty() && owner.is_distinct()) {
        let places =
            owner.operand_places().iter().enumerate().filter_map(|(position, &operand)| Some((position, operand?)));
        for (position, list) in places.filter(|(_, list)| list.kind() == MetadataKind::Tuple).collect::<Vec<_>>() {
            if list.operands().any(|entry| gone.contains(&entry)) {
                let kept: Vec<Metadata> = list.operands().filter(|entry| !gone.contains(entry)).collect();
                owner.set_operand(position, module.context().tuple(&kept));
            }
        }
    }
}
