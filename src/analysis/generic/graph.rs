//! How the generic pointers of one function flow into each other.

use super::{Cause, ClassId, Origin};
use crate::analysis::numbers::Distance;
use crate::llvm::{Call, Function, Instruction, Use, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::Range;

pub type NodeId = u32;

/// One leaf of a value, of the function's result, or one cell of the stack.
pub struct Node<'c> {
    /// What to name in a report.
    pub value: Value<'c>,
    /// What it is, whatever flows into it.
    pub start: Result<Origin, Cause<'c>>,
    /// Whether it adds an offset that need not be in bounds.
    pub adds_offset: bool,
    /// Whether it masks the address, which keeps null only where that is 0.
    pub masks: bool,
    /// Whether it, or what comes of it in this function, is used other than as an address.
    pub is_observed: bool,
    /// Whether it is itself compared, made a number, or handed to what is not followed.
    pub shows_bits: bool,
    /// Whether its offset may wrap around in a narrower space.
    pub may_wrap: bool,
    pub needs_same_layout: bool,
    pub needs_plain_null: bool,
    pub needs_same_bits: bool,
    pub needs_same_number: bool,
    /// For a pointer that is made of others through integers, how far the offsets on the way may lead.
    pub distance: Distance,
    /// Whether those may be whole addresses, if they are added to null.
    pub has_large_offsets: bool,
    /// The cells of shared memory that it stands for. All such nodes of a class have one origin.
    pub class: Option<ClassId>,
}

/// A call that the analysis follows.
pub struct Site<'c> {
    pub call: Call<'c>,
    pub callee: Function<'c>,
    /// The leaves of the arguments that may change.
    pub arguments: Vec<NodeId>,
    pub results: Range<NodeId>,
}

/// A place in a `StackObject` that holds a generic pointer.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) size: u64,
    pub(super) is_vector: bool,
    pub(super) node: NodeId,
}

/// An alloca whose address does not escape.
pub struct StackObject<'c> {
    pub alloca: Instruction<'c>,
    /// Its GEPs, each with the offset that it starts from.
    pub geps: Vec<(Instruction<'c>, u64)>,
    /// Whether only loads and stores of one pointer reach it, so that it may shrink with that.
    pub is_plain_slot: bool,
    /// 0 if all offsets are known.
    pub(super) stride: u64,
    pub(super) cells: BTreeMap<u64, Cell>,
    /// The operands that access it, with their offsets.
    pub(super) accesses: Vec<(Use<'c>, u64)>,
}

pub struct Graph<'c> {
    pub function: Function<'c>,
    pub nodes: Vec<Node<'c>>,
    /// The leaves of the parameters that may change.
    pub parameters: Vec<NodeId>,
    pub results: Range<NodeId>,
    pub sites: Vec<Site<'c>>,
    /// The instructions that give or take generic pointers, in their order.
    pub users: Vec<Instruction<'c>>,
    /// Those among them that only hand pointers on.
    pub carriers: FxHashSet<Instruction<'c>>,
    /// The first node of each value.
    pub first_nodes: FxHashMap<Value<'c>, NodeId>,
    /// The cell behind each leaf that a load or a store moves.
    pub cells: FxHashMap<Instruction<'c>, Vec<NodeId>>,
    pub objects: Vec<StackObject<'c>>,
    /// Each `inttoptr` of an integer that was loaded where a pointer could have been.
    pub loaded_numbers: FxHashSet<Instruction<'c>>,
    /// Whether each node is a cell that no load or store of a generic pointer has to do with, once that is asked.
    idle_cells: OnceCell<Vec<bool>>,
    /// Sorted pairs of a node and one that it flows into.
    edges: Vec<(NodeId, NodeId)>,
    /// The same pairs the other way round, once they are asked for.
    reversed_edges: OnceCell<Vec<(NodeId, NodeId)>>,
    /// Sorted pairs of an argument and its site.
    passes: Vec<(NodeId, u32)>,
    /// Sorted pairs of a result and its site.
    returns: Vec<(NodeId, u32)>,
}

/// The second halves of the sorted pairs that start with `first`.
fn paired_with(pairs: &[(u32, u32)], first: u32) -> impl Iterator<Item = u32> {
    let from_first = &pairs[pairs.partition_point(|&(other, _)| other < first)..];
    from_first.iter().map_while(move |&(other, second)| (other == first).then_some(second))
}

impl<'c> Graph<'c> {
    pub(super) fn new(function: Function<'c>) -> Self {
        let (nodes, parameters, results, sites, users, carriers, first_nodes) = Default::default();
        let (cells, objects, edges, reversed_edges, passes, returns, loaded_numbers, idle_cells) = Default::default();
        Self {
            function,
            nodes,
            parameters,
            results,
            sites,
            users,
            carriers,
            first_nodes,
            cells,
            objects,
            loaded_numbers,
            idle_cells,
            edges,
            reversed_edges,
            passes,
            returns,
        }
    }

    /// Call it after the last node, edge and site.
    pub(super) fn finish(&mut self) {
        if self.nodes.iter().any(|node| node.adds_offset || node.masks) {
            self.spread_observation();
        }
        self.edges.sort_unstable();
        self.passes.sort_unstable();
        self.returns.sort_unstable();
    }

    pub(super) fn add_site(&mut self, site: Site<'c>) {
        let number = self.sites.len() as u32;
        self.passes.extend(site.arguments.iter().map(|&argument| (argument, number)));
        self.returns.extend(site.results.clone().map(|result| (result, number)));
        self.sites.push(site);
    }

    pub fn successors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        paired_with(&self.edges, node)
    }

    pub fn predecessors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let reversed = self.reversed_edges.get_or_init(|| {
            let mut reversed: Vec<_> = self.edges.iter().map(|&(from, to)| (to, from)).collect();
            reversed.sort_unstable();
            reversed
        });
        paired_with(reversed, node)
    }

    /// Whether it is a cell of the stack that at most is copied to other such cells.
    pub fn is_idle_cell(&self, node: NodeId) -> bool {
        let find = || {
            let mut is_idle = vec![false; self.nodes.len()];
            self.objects.iter().flat_map(StackObject::cell_nodes).for_each(|cell| is_idle[cell as usize] = true);
            let mut pending: Vec<NodeId> = self.cells.values().flatten().copied().collect();
            while let Some(cell) = pending.pop() {
                if std::mem::take(&mut is_idle[cell as usize]) {
                    pending.extend(self.successors(cell));
                }
            }
            is_idle
        };
        self.idle_cells.get_or_init(find)[node as usize]
    }

    pub fn site_giving(&self, node: NodeId) -> Option<u32> {
        paired_with(&self.returns, node).next()
    }

    pub fn sites_taking(&self, node: NodeId) -> impl Iterator<Item = u32> {
        paired_with(&self.passes, node)
    }

    pub(super) fn add_node(&mut self, value: Value<'c>, start: Result<Origin, Cause<'c>>) -> NodeId {
        let [adds_offset, masks, needs_same_layout, needs_plain_null, needs_same_bits] = [false; 5];
        let [is_observed, shows_bits, may_wrap, needs_same_number] = [false; 4];
        self.nodes.push(Node {
            value,
            start,
            adds_offset,
            masks,
            is_observed,
            shows_bits,
            may_wrap,
            needs_same_layout,
            needs_plain_null,
            needs_same_bits,
            needs_same_number,
            distance: Distance::NONE,
            has_large_offsets: false,
            class: None,
        });
        self.nodes.len() as NodeId - 1
    }

    pub(super) fn add_edge(&mut self, from: NodeId, to: NodeId) {
        self.edges.push((from, to));
    }

    pub(super) fn node(&mut self, id: NodeId) -> &mut Node<'c> {
        &mut self.nodes[id as usize]
    }

    /// Whatever flows into an observed pointer is observed too.
    fn spread_observation(&mut self) {
        let mut pending: Vec<NodeId> =
            (0..).zip(&self.nodes).filter(|(_, node)| node.is_observed).map(|(id, _)| id).collect();
        while let Some(id) = pending.pop() {
            let inputs: SmallVec<[NodeId; 8]> = self.predecessors(id).collect();
            pending.extend(
                inputs.into_iter().filter(|&input| !std::mem::replace(&mut self.node(input).is_observed, true)),
            );
        }
    }
}
