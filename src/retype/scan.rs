//! The hot loop: reads globals and their bodies, and lists what a map of address spaces could change.

use super::Mentions;
use crate::cache::Recent;
use crate::llvm::{
    Batch, BodyReader, DebugRecord, Field, Global, Instruction, Metadata, MetadataKind, RecordField, Use, Value,
    ValueKind,
};

/// What may need an edit in a run of globals. An entry that turns out not to is harmless.
#[derive(Clone, Default)]
pub struct Edits<'c> {
    pub globals: Vec<Global<'c>>,
    /// The constants on top of those globals whose own type may change, dead ones included.
    pub dependents: Vec<Value<'c>>,
    pub types: Vec<Instruction<'c>>,
    pub stored_types: Vec<Instruction<'c>>,
    pub attributes: Vec<Instruction<'c>>,
    pub operands: Vec<Use<'c>>,
    pub records: Vec<(DebugRecord<'c>, RecordField, Metadata<'c>)>,
    pub casts: Vec<Instruction<'c>>,
    /// The `!noalias.addrspace` attachments.
    pub exclusions: Vec<Field<Instruction<'c>, Metadata<'c>>>,
}

impl Edits<'_> {
    /// Moves the lists into ones of the exact size, and keeps the buffers.
    fn take(&mut self) -> Self {
        let exact = self.clone();
        self.globals.clear();
        self.dependents.clear();
        self.types.clear();
        self.stored_types.clear();
        self.attributes.clear();
        self.operands.clear();
        self.records.clear();
        self.casts.clear();
        self.exclusions.clear();
        exact
    }
}

/// One thread's share of a survey.
pub struct Scanner<'c, Wanted> {
    pub mentions: Mentions<'c, Wanted>,
    pub nodes: NodeRoots<'c>,
    pub instructions_read: usize,
    edits: Edits<'c>,
}

impl<'c, Wanted: Fn(u32) -> bool> Scanner<'c, Wanted> {
    pub fn new(may_move: Wanted) -> Self {
        Self {
            mentions: Mentions::new(may_move),
            nodes: NodeRoots::default(),
            instructions_read: 0,
            edits: Edits::default(),
        }
    }

    pub fn scan(&mut self, globals: &[Global<'c>], reader: &mut BodyReader) -> Edits<'c> {
        for &global in globals {
            if self.mentions.in_global(global) {
                self.edits.globals.push(global);
                if self.mentions.in_type(global.ty()) {
                    self.edits.dependents.extend(global.constant_users());
                }
            }
            global.attachments().iter().for_each(|attachment| self.nodes.add_scope(attachment.node));
            if let Some(function) = global.as_function() {
                reader.read(function, |batch| self.scan_batch(batch));
            }
        }
        self.edits.take()
    }

    fn scan_batch(&mut self, batch: &Batch<'_, 'c>) {
        let Self { mentions, nodes, edits, instructions_read } = self;
        *instructions_read += batch.instruction_count;
        select(batch.types(), &mut edits.types, |ty| mentions.in_type(ty));
        select(batch.stored_types(), &mut edits.stored_types, |ty| mentions.in_type(ty));
        select(batch.attributes(), &mut edits.attributes, |list| mentions.in_attributes(list));
        select(batch.operands(), &mut edits.operands, |operand| {
            if operand.kind() == ValueKind::Metadata {
                nodes.add_if_node(operand.as_metadata());
                mentions.in_wrapped_values(operand.as_metadata())
            } else {
                mentions.in_constant(operand)
            }
        });
        edits.casts.extend_from_slice(batch.casts());
        edits.exclusions.extend_from_slice(batch.exclusions());
        batch.attachments().iter().for_each(|attachment| nodes.add(attachment.content));
        batch.locations().iter().for_each(|&location| nodes.add_location(location));
        for &record in batch.records() {
            for (field, metadata) in record.fields() {
                match field {
                    RecordField::Location => nodes.add_location(metadata),
                    _ if mentions.in_wrapped_values(metadata) => edits.records.push((record, field, metadata)),
                    _ => nodes.add_if_node(metadata),
                }
            }
        }
    }
}

/// Appends the holders whose content is wanted. That is unpredictable, so the loop does not branch on it.
fn select<Holder: Copy, Content: Copy>(
    fields: &[Field<Holder, Content>],
    chosen: &mut Vec<Holder>,
    mut wanted: impl FnMut(Content) -> bool,
) {
    let Some(first) = fields.first() else { return };
    let mut end = chosen.len();
    chosen.resize(end + fields.len(), first.holder);
    for field in fields {
        chosen[end] = field.holder;
        end += usize::from(wanted(field.content));
    }
    chosen.truncate(end);
}

/// The metadata from which to search for constants.
///
/// Debug locations and their scopes are most of all metadata. They cannot hold a constant themselves, so they are
/// passed through without being remembered, and only what they point to becomes a root.
#[derive(Default)]
pub struct NodeRoots<'c> {
    /// May hold repeats.
    pub roots: Vec<Metadata<'c>>,
    recent_roots: Recent<Metadata<'c>, ()>,
    recently_passed: Recent<Metadata<'c>, ()>,
}

impl<'c> NodeRoots<'c> {
    #[inline]
    fn add(&mut self, root: Metadata<'c>) {
        if !self.recent_roots.repeats(root, ()) {
            self.roots.push(root);
        }
    }

    fn add_if_node(&mut self, metadata: Metadata<'c>) {
        if metadata.kind() == MetadataKind::Node {
            self.add(metadata);
        }
    }

    fn add_scope(&mut self, scope: Metadata<'c>) {
        if !self.recently_passed.repeats(scope, ()) {
            scope.operands_but_names().for_each(|operand| self.add(operand));
        }
    }

    fn add_location(&mut self, location: Metadata<'c>) {
        let mut next = Some(location);
        while let Some(location) = next.filter(|&location| !self.recently_passed.repeats(location, ())) {
            let (scope, inlined_at) = location.location_parts();
            scope.into_iter().for_each(|scope| self.add_scope(scope));
            next = inlined_at;
        }
    }
}
