//! Searches metadata nodes for constants. It runs on any thread.

use crate::cache::Memo;
use crate::llvm::{Batch, Metadata, MetadataKind, RecordField, Shared, Value};
use smallvec::SmallVec;

type Node<'c> = Shared<Metadata<'c>>;

pub struct NodeSearch<'c> {
    skips_debug_info: bool,
    /// Apart from numbers. May hold repeats.
    pub constants: Vec<Shared<Value<'c>>>,
    seen: Memo<Node<'c>, (), 256>,
    /// Debug locations and their scopes are most of all metadata, and few functions share any. So they are remembered
    /// only for one run of bodies.
    seen_in_run: Memo<Node<'c>, (), 512>,
    /// The nodes whose operands are still to be read. Reading many at once lets their cache misses overlap.
    unread: SmallVec<[Node<'c>; 128]>,
}

impl<'c> NodeSearch<'c> {
    #[inline(always)]
    pub fn new(skips_debug_info: bool) -> Self {
        let (seen, seen_in_run) = (Memo::default(), Memo::default());
        Self { skips_debug_info, constants: Vec::new(), seen, seen_in_run, unread: SmallVec::new() }
    }

    pub fn skips_debug_info(&self) -> bool {
        self.skips_debug_info
    }

    /// Adds all the nodes that a batch of instructions points to.
    pub fn add_batch(&mut self, batch: &Batch<'_, 'c>) {
        batch.attachments().iter().for_each(|&node| self.add_wanted(node));
        batch.locations().iter().for_each(|&location| self.add_location(location));
        if !(batch.holdings().metadata_operands.is_empty() && batch.holdings().records.is_empty()) {
            self.add_operands(batch);
        }
    }

    #[inline(never)]
    fn add_operands(&mut self, batch: &Batch<'_, 'c>) {
        batch.holdings().metadata_operands.iter().for_each(|operand| self.add(operand.content));
        for entry in batch.holdings().records {
            match entry.field() {
                RecordField::Location | RecordField::Subject if self.skips_debug_info => {}
                RecordField::Location => self.add_location(entry.content),
                _ => self.add(entry.content),
            }
        }
    }

    /// Passes over anything but a node.
    #[inline(never)]
    pub fn add(&mut self, metadata: Node<'c>) {
        match metadata.kind() {
            MetadataKind::Tuple => self.add_wanted(metadata),
            MetadataKind::DebugInfo if !self.skips_debug_info => self.add_wanted(metadata),
            _ => {}
        }
    }

    #[inline]
    fn add_wanted(&mut self, node: Node<'c>) {
        if self.seen.add(node) {
            self.unread.push(node);
        }
    }

    #[inline]
    fn add_location(&mut self, location: Node<'c>) {
        let mut next = Some(location);
        while let Some(location) = next.filter(|&location| self.seen_in_run.add(location)) {
            let scope;
            (scope, next) = location.location_parts();
            if self.seen_in_run.add(scope) {
                self.unread.push(scope);
            }
        }
    }

    /// Call it between two runs of bodies.
    pub fn start_run(&mut self) {
        self.read_all();
        self.seen_in_run.clear();
    }

    /// Follows all that was added.
    pub fn read_all(&mut self) {
        let mut operands = SmallVec::<[Node; 256]>::new();
        while !self.unread.is_empty() {
            Shared::read_operands(&self.unread, self.skips_debug_info, &mut operands, &mut self.constants);
            self.unread.clear();
            operands.iter().for_each(|&node| self.add_wanted(node));
            operands.clear();
        }
    }
}
