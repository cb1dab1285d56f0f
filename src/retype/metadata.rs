//! Puts new constants into metadata.

use crate::graph::Reach;
use crate::llvm::{
    BodyReader, Context, DebugRecord, Instruction, Metadata, MetadataKind, Module, NamedMetadata, RecordField, Use,
    Value, ValueKind,
};
use rustc_hash::FxHashMap;

/// Maps the constants that a debug record or a metadata operand names directly.
pub fn map_wrapped_values<'c>(
    context: Context<'c>,
    metadata: Metadata<'c>,
    new_constant: &mut dyn FnMut(Value<'c>) -> Value<'c>,
) -> Metadata<'c> {
    match metadata.kind() {
        MetadataKind::Constant => metadata.wrapped_value().map_or(metadata, |old| new_constant(old).as_metadata()),
        MetadataKind::ValueList => {
            let values: Vec<_> =
                metadata.operands().map(|one| map_wrapped_values(context, one, new_constant)).collect();
            context.value_list(&values)
        }
        _ => metadata,
    }
}

/// Replaces the `changed` constants where a debug record or a metadata operand names them directly.
pub fn replace_wrapped_values<'c>(module: &Module<'c>, changed: &FxHashMap<Value<'c>, Value<'c>>) {
    for_each_slot(module, |slot, old| {
        let new = map_wrapped_values(module.context(), old, &mut |one| changed.get(&one).copied().unwrap_or(one));
        if new != old {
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
        node.kind() == MetadataKind::Node && stale.from(node, inspect)
    };
    let mut slots = Vec::new();
    for_each_slot(module, |slot, node| slots.extend(is_stale(node).then_some((slot, node))));
    let on_globals = module.globals().flat_map(|global| global.attachments()).map(|attachment| attachment.node);
    let old_nodes: Vec<Metadata> =
        slots.iter().map(|(_, node)| *node).chain(on_globals.filter(|&node| is_stale(node))).collect();

    let mut fixed = Vec::new();
    for (metadata, _) in stale.answers().filter(|&(_, is_stale)| is_stale) {
        fixed.extend(new_constant(metadata).map(|new| (metadata, new.as_metadata())));
        fixed.extend(metadata.operands().filter(|&one| stale.known(one) == Some(false)).map(|kept| (kept, kept)));
    }
    let copies: FxHashMap<_, _> = old_nodes.iter().copied().zip(Metadata::copy_graphs(&old_nodes, &fixed)).collect();

    slots.into_iter().for_each(|(slot, old)| slot.set(module.context(), copies[&old]));
    for global in module.globals() {
        let mut attachments = global.attachments();
        let replaced = attachments.iter_mut().filter_map(|one| copies.get(&one.node).map(|&copy| one.node = copy));
        if replaced.count() > 0 {
            global.set_attachments(&attachments);
        }
    }
}

fn for_each_slot<'c>(module: &Module<'c>, mut visit: impl FnMut(Slot<'c>, Metadata<'c>)) {
    for named in module.named_metadata() {
        named.nodes().into_iter().enumerate().for_each(|(index, node)| visit(Slot::Named(named, index), node));
    }
    let mut reader = BodyReader::new();
    for function in module.functions() {
        for instruction in function.instructions() {
            for attachment in instruction.attachments() {
                visit(Slot::OnInstruction(instruction, attachment.kind), attachment.node);
            }
        }
        reader.read(function, |batch| {
            for operand in batch.operands().iter().filter(|operand| operand.content.kind() == ValueKind::Metadata) {
                visit(Slot::Operand(operand.holder), operand.content.as_metadata());
            }
            for &record in batch.records() {
                record.fields().for_each(|(field, metadata)| visit(Slot::Record(record, field), metadata));
            }
        });
    }
}
