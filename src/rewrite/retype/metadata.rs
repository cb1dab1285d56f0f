//! Puts new constants into metadata.

use crate::graph::Reach;
use crate::llvm::{
    Attachments, Batch, Context, DebugRecord, Instruction, Metadata, MetadataKind, Module, NamedMetadata, RecordField,
    Shared, Use, Value, ValueKind, Wanted, version,
};
use rustc_hash::FxHashMap;

/// Maps the constants that a debug record or a metadata operand names directly. Gives `None` if none changes.
pub fn map_wrapped_values<'c>(
    module: &Module<'c>,
    metadata: Metadata<'c>,
    new_constant: &mut dyn FnMut(Value<'c>) -> Value<'c>,
) -> Option<Metadata<'c>> {
    match metadata.kind() {
        MetadataKind::Constant => {
            let old = metadata.wrapped_value()?;
            Some(new_constant(old)).filter(|&new| new != old).map(Value::as_metadata)
        }
        MetadataKind::ValueList => {
            let new_value = |old| map_wrapped_values(module, old, new_constant).unwrap_or(old);
            let values: Vec<_> = metadata.operands().map(new_value).collect();
            (!metadata.operands().eq(values.iter().copied())).then(|| module.context().value_list(&values))
        }
        _ => None,
    }
}

/// Replaces the `changed` constants where a debug record or a metadata operand names them directly.
pub fn replace_wrapped_values<'c>(module: &Module<'c>, changed: &FxHashMap<Value<'c>, Value<'c>>) {
    for_each_slot(module, |slot, old| {
        if let Some(new) = map_wrapped_values(module, old, &mut |value| changed.get(&value).copied().unwrap_or(value)) {
            slot.set(module.context(), new);
        }
    });
}

/// A place where the module points to a node, apart from the attachments of globals, which are only set all at once.
enum Slot<'c> {
    Named(NamedMetadata<'c>, usize),
    OnInstruction(Instruction<'c>, u32),
    Operand(Use<'c>),
    Record(DebugRecord<'c>, RecordField),
}

impl<'c> Slot<'c> {
    fn set(self, context: Context<'c>, node: Metadata<'c>) {
        match self {
            Slot::Named(named, index) => named.set_node(index, node),
            Slot::OnInstruction(instruction, kind) => instruction.set_attachment(kind, Some(node)),
            Slot::Operand(operand) => operand.set(context.metadata_operand(node)),
            Slot::Record(record, field) => record.set_field(field, node),
        }
    }
}

/// Points the module at copies of the nodes that reach one of the `changed` constants. Other nodes stay.
pub fn replace_in_nodes<'c>(module: &Module<'c>, changed: &FxHashMap<Value<'c>, Value<'c>>) {
    let new_constant = |metadata: Metadata<'c>| changed.get(&metadata.wrapped_value()?);
    let mut stale = Reach::default();
    let mut is_stale = |node: Metadata<'c>| {
        let inspect = |metadata: Metadata<'c>, operands: &mut Vec<Metadata<'c>>| {
            operands.extend(metadata.operands());
            new_constant(metadata).is_some()
        };
        node.kind().is_node() && stale.from(node, inspect)
    };
    let mut slots = Vec::new();
    for_each_slot(module, |slot, node| slots.extend(is_stale(node).then_some((slot, node))));
    let on_globals = module.globals().flat_map(|global| global.attachments()).map(|attachment| attachment.node);
    let old_nodes: Vec<Metadata> =
        slots.iter().map(|(_, node)| *node).chain(on_globals.filter(|&node| is_stale(node))).collect();

    let mut fixed = Vec::new();
    for (metadata, _) in stale.answers().filter(|&(_, is_stale)| is_stale) {
        fixed.extend(new_constant(metadata).map(|new| (metadata, new.as_metadata())));
        fixed.extend(metadata.operands().filter(|&part| stale.known(part) == Some(false)).map(|kept| (kept, kept)));
    }
    let copies: FxHashMap<_, _> = old_nodes.iter().copied().zip(Metadata::copy_graphs(&old_nodes, &fixed)).collect();

    slots.into_iter().for_each(|(slot, old)| slot.set(module.context(), copies[&old]));
    for global in module.globals() {
        let mut attachments = global.attachments();
        let replaced = attachments.iter_mut().filter_map(|held| copies.get(&held.node).map(|&copy| held.node = copy));
        if replaced.count() > 0 {
            global.set_attachments(&attachments);
        }
    }
}

fn for_each_slot<'c>(module: &Module<'c>, mut visit: impl FnMut(Slot<'c>, Metadata<'c>)) {
    for named in module.named_metadata() {
        named.nodes().into_iter().enumerate().for_each(|(index, node)| visit(Slot::Named(named, index), node));
    }
    for instruction in module.instructions() {
        for attachment in instruction.attachments() {
            visit(Slot::OnInstruction(instruction, attachment.kind), attachment.node);
        }
        let operands = instruction.slots().filter(|slot| slot.get().kind() == ValueKind::Metadata);
        operands.for_each(|slot| visit(Slot::Operand(slot), slot.get().as_metadata()));
    }
    // There are no records then, and a batch would read GEPs whose pointees may not be mended yet.
    if version::MAY_HAVE_TYPED_POINTERS {
        return;
    }
    let functions: Vec<_> = module.functions().map(Shared::new).collect();
    Batch::of_bodies(&functions, Wanted::all_types(Attachments::Ignored), |batch| {
        for entry in batch.holdings().records {
            visit(Slot::Record(entry.record.get(module), entry.field()), entry.content.get(module));
        }
    });
}
