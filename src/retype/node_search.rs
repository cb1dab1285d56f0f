//! Searches metadata nodes for constants. It runs on any thread.

use crate::cache::{Memo, Recent};
use crate::llvm::{Batch, Metadata, MetadataKind, RecordField, Shared, Value};
use smallvec::SmallVec;

type Node<'c> = Shared<Metadata<'c>>;

/// Debug locations and their scopes are most of all metadata. They cannot hold a constant themselves, so they are passed
/// through without being remembered for long.
#[derive(Default)]
pub struct NodeSearch<'c> {
    pub skips_debug_info: bool,
    /// Apart from numbers. May hold repeats.
    pub constants: Vec<Shared<Value<'c>>>,
    seen: Memo<Node<'c>, (), 512>,
    recently_passed: Recent<Node<'c>, 512>,
    pending: SmallVec<[Node<'c>; 64]>,
}

impl<'c> NodeSearch<'c> {
    /// Searches all the nodes that a batch of instructions points to.
    pub fn search_batch(&mut self, batch: &Batch<'_, 'c>) {
        batch.attachments().iter().for_each(|&node| self.search(node));
        batch.locations().iter().for_each(|&location| self.search_location(location));
        for operand in batch.holdings().metadata_operands {
            self.search_if_node(operand.content);
        }
        for entry in batch.holdings().records {
            match entry.field() {
                RecordField::Location | RecordField::Subject if self.skips_debug_info => {}
                RecordField::Location => self.search_location(entry.content),
                _ => self.search_if_node(entry.content),
            }
        }
    }

    fn search_if_node(&mut self, metadata: Node<'c>) {
        if metadata.kind().is_node() {
            self.search(metadata);
        }
    }

    #[inline]
    pub fn search(&mut self, root: Node<'c>) {
        if self.seen.get(root).is_none() {
            self.explore(root);
        }
    }

    #[inline(never)]
    fn explore(&mut self, root: Node<'c>) {
        let mut next = Some(root);
        while let Some(metadata) = next {
            match metadata.kind() {
                MetadataKind::DebugInfo if self.skips_debug_info => {}
                MetadataKind::Tuple | MetadataKind::DebugInfo if self.seen.insert(metadata, ()) => {
                    self.pending.extend(metadata.operands_but_names());
                }
                MetadataKind::Constant => self.constants.extend(metadata.wrapped_value()),
                _ => {}
            }
            next = self.pending.pop();
        }
    }

    /// For a node that is mostly a subprogram.
    pub fn search_scope(&mut self, scope: Node<'c>) {
        if self.skips_debug_info {
            self.search(scope);
        } else if !self.recently_passed.repeats(scope) {
            scope.operands_but_names().for_each(|operand| self.search(operand));
        }
    }

    fn search_location(&mut self, location: Node<'c>) {
        let mut next = Some(location);
        while let Some(location) = next.filter(|&location| !self.recently_passed.repeats(location)) {
            let (scope, inlined_at) = location.location_parts();
            scope.into_iter().for_each(|scope| self.search_scope(scope));
            next = inlined_at;
        }
    }
}
