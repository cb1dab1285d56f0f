//! Searches metadata nodes for constants. It runs on any thread.

use crate::cache::FewKeys;
use crate::llvm::{Batch, Holdings, Metadata, MetadataKind, RecordField, Shared, Value};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

type Node<'c> = Shared<Metadata<'c>>;
type Nodes<'c> = SmallVec<[Node<'c>; 256]>;

pub struct NodeSearch<'c> {
    skips_debug_info: bool,
    /// Apart from numbers. May hold repeats.
    pub constants: Vec<Shared<Value<'c>>>,
    /// When this is full the two sets below take over, and its nodes may be read once more.
    seen_first: FewKeys<Node<'c>>,
    seen: FxHashSet<Node<'c>>,
    /// Debug locations and their scopes are most of all metadata, and few functions share any. So they are remembered
    /// only for one run of bodies.
    seen_in_run: FxHashSet<Node<'c>>,
    /// The nodes whose operands are still to be read. Reading many at once lets their cache misses overlap.
    unread: Nodes<'c>,
}

impl<'c> NodeSearch<'c> {
    #[inline(always)]
    pub fn new(skips_debug_info: bool) -> Self {
        let (seen, seen_in_run) = Default::default();
        Self {
            skips_debug_info,
            constants: Vec::new(),
            seen_first: FewKeys::EMPTY,
            seen,
            seen_in_run,
            unread: Nodes::new(),
        }
    }

    pub fn skips_debug_info(&self) -> bool {
        self.skips_debug_info
    }

    /// Adds all the nodes that a batch of instructions points to.
    #[inline(always)]
    pub fn add_batch(&mut self, batch: &Batch<'_, 'c>) {
        let Holdings { metadata_operands, records, .. } = batch.holdings();
        if batch.attachments().len() + batch.locations().len() + metadata_operands.len() + records.len() > 0 {
            self.add_lists(batch);
        }
    }

    #[inline(never)]
    fn add_lists(&mut self, batch: &Batch<'_, 'c>) {
        batch.attachments().iter().for_each(|&node| self.add_wanted(node));
        batch.locations().iter().for_each(|&location| self.add_location(location));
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

    #[inline(always)]
    fn add_wanted(&mut self, node: Node<'c>) {
        if self.seen_first.insert(node).unwrap_or_else(|| self.seen.insert(node)) {
            self.unread.push(node);
        }
    }

    #[inline(always)]
    fn is_new_in_run(&mut self, node: Node<'c>) -> bool {
        self.seen_first.insert(node).unwrap_or_else(|| self.seen_in_run.insert(node))
    }

    #[inline(always)]
    fn add_location(&mut self, location: Node<'c>) {
        let mut next = Some(location);
        while let Some(location) = next.filter(|&location| self.is_new_in_run(location)) {
            let scope;
            (scope, next) = location.location_parts();
            if self.is_new_in_run(scope) {
                self.unread.push(scope);
            }
        }
    }

    /// Call it between two runs of bodies.
    #[inline(always)]
    pub fn start_run(&mut self) {
        if !self.unread.is_empty() {
            self.read_and_forget_locations();
        }
    }

    #[inline(never)]
    fn read_and_forget_locations(&mut self) {
        self.read_all();
        // After one huge function, clearing all its room for each run would take quadratic time.
        let room = 4 * self.seen_in_run.len().max(1024);
        self.seen_in_run.clear();
        self.seen_in_run.shrink_to(room);
    }

    /// Follows all that was added.
    #[inline(never)]
    pub fn read_all(&mut self) {
        let mut operands = Nodes::new();
        while !self.unread.is_empty() {
            Shared::read_operands(&self.unread, self.skips_debug_info, &mut operands, &mut self.constants);
            self.unread.clear();
            operands.iter().for_each(|&node| self.add_wanted(node));
            operands.clear();
        }
    }
}
