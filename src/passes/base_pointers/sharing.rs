//! Finds the derived nodes that need no twin of their own.

use super::derivation::NodeKind;
use super::dominators;
use super::trace::{Graph, Id, Node};
use crate::llvm::{Handle, Opcode, Type};
use rustc_hash::FxHashMap;

/// These bound the time on contrived loops. Stopping early costs only twins that could have been shared.
const MOST_ALTERNATIONS: usize = 4;
const MOST_ROUNDS: usize = 12;
const MOST_CANDIDATES: usize = 16;

/// For each vertex, the one that supplies its base: by being that base, or if it is derived, through its twin.
pub struct Sharing {
    suppliers: Vec<Id>,
    /// For a supplier, the nodes that take its twin because they make the same choice.
    pub followers: FxHashMap<Id, Vec<Id>>,
}

impl Sharing {
    pub fn new(graph: &Graph) -> Self {
        let mut sharing = Self { suppliers: (0..graph.vertices.len()).collect(), followers: FxHashMap::default() };
        if graph.vertices.iter().any(|vertex| vertex.is_derived) {
            for _ in 0..MOST_ALTERNATIONS {
                sharing.skip_merges_of_one_base(graph);
                if !sharing.join_duplicates(graph) {
                    break;
                }
            }
        }
        sharing
    }

    /// Vertices that were added later supply themselves.
    pub fn supplier(&self, id: Id) -> Id {
        self.suppliers.get(id).copied().unwrap_or(id)
    }

    fn needs_twin(&self, graph: &Graph, id: Id) -> bool {
        graph.vertices[id].is_derived && self.suppliers[id] == id
    }

    fn redirect(&mut self, target: impl Fn(Id) -> Id) {
        self.suppliers.iter_mut().for_each(|supplier| *supplier = target(*supplier));
    }

    /// If every way from a base to a merge passes through one vertex, the merge has the base of that vertex.
    fn skip_merges_of_one_base(&mut self, graph: &Graph) {
        let mut inputs = vec![dominators::List::new(); graph.vertices.len()];
        for (id, node) in graph.nodes().filter(|&(id, node)| node.kind == NodeKind::Merge && self.needs_twin(graph, id))
        {
            inputs[id] = node.inputs.iter().map(|(_, trace)| self.suppliers[trace.end]).collect();
        }
        let outermost = dominators::outermost(&inputs);
        self.redirect(|id| outermost[id]);
    }

    /// Lets a node share with an earlier one that does the same to the same bases, and says whether any now does.
    fn join_duplicates(&mut self, graph: &Graph) -> bool {
        let candidates = self.candidates(graph);
        let Some(leaders) = self.leaders(graph, &candidates) else { return false };
        let joined: Vec<Id> = candidates
            .iter()
            .map(|candidate| candidate.id)
            .filter(|&id| self.needs_twin(graph, id) && leaders[id] != id)
            .collect();
        let mut targets: Vec<Id> = (0..leaders.len()).collect();
        for &id in &joined {
            targets[id] = leaders[id];
            let leader = graph.vertices[leaders[id]].node.as_ref();
            if leader.is_some_and(|leader| Shape::of(leader) == Shape::of(graph.node(id))) {
                let theirs = self.followers.remove(&id).unwrap_or_default();
                self.followers.entry(leaders[id]).or_default().extend(theirs.into_iter().chain([id]));
            }
        }
        self.redirect(|id| targets[id]);
        !joined.is_empty()
    }

    /// The nodes that need a twin, and those that are bases and could serve as one.
    fn candidates<'c>(&self, graph: &Graph<'c>) -> Vec<Candidate<'c>> {
        let could_serve = |id: Id, node: &Node| {
            let is_base = !graph.vertices[id].is_derived && node.inputs.iter().all(|&(_, trace)| graph.is_base(trace));
            is_base && node.unsteady_selector().is_none()
        };
        let comparable =
            graph.nodes().filter(|(_, node)| matches!(node.kind, NodeKind::Merge | NodeKind::Rearrangement));
        let mut candidates: Vec<Candidate> = comparable
            .filter(|&(id, node)| self.needs_twin(graph, id) || could_serve(id, node))
            .map(|(id, node)| Candidate { id, shape: Shape::of(node) })
            .collect();
        // A block's phis act at once, so those that are bases may go first.
        let phis_together = |first: &Candidate, second: &Candidate| {
            first.shape.opcode == Opcode::Phi && first.shape.anchor == second.shape.anchor
        };
        candidates
            .chunk_by_mut(phis_together)
            .for_each(|phis| phis.sort_by_key(|phi| graph.vertices[phi.id].is_derived));
        candidates
    }

    /// For each vertex, the first that has the same base. It first assumes that all back edges agree, and then tells
    /// nodes apart until nothing changes, so it also finds whole loops that are duplicates.
    fn leaders(&self, graph: &Graph, candidates: &[Candidate]) -> Option<Vec<Id>> {
        const UNSEEN: Id = Id::MAX;
        let mut leaders: Vec<Id> = (0..graph.vertices.len()).collect();
        candidates.iter().for_each(|candidate| leaders[candidate.id] = UNSEEN);
        let mut seen = FxHashMap::<(&Shape, Vec<Id>), Vec<Id>>::default();
        for _ in 0..MOST_ROUNDS {
            let mut is_stable = true;
            seen.clear();
            for &Candidate { id, ref shape } in candidates {
                let node = graph.node(id);
                let sources = || node.inputs.iter().map(|(_, trace)| self.suppliers[trace.end]);
                let bases: Vec<Id> = sources().map(|source| leaders[source]).collect();
                let is_forward = |source: Id| source < id || graph.vertices[source].node.is_none();
                let common = Some(bases[0]).filter(|&first| first != UNSEEN && bases.iter().all(|&base| base == first));
                // A single pointer stands for all lanes, so rearranging them changes nothing.
                let is_single = |base: Id| graph.vertices[base].value.is_none_or(|value| value.ty().space().is_some());
                let common = common
                    .filter(|&base| sources().all(is_forward) && (node.kind == NodeKind::Merge || is_single(base)));
                let leader = common.unwrap_or_else(|| {
                    let alike = seen.entry((shape, bases)).or_default();
                    let mut recent = alike.iter().rev().take(MOST_CANDIDATES).copied();
                    recent.find(|&other| graph.node(other).block.dominates(node.block)).unwrap_or_else(|| {
                        alike.push(id);
                        id
                    })
                });
                is_stable &= std::mem::replace(&mut leaders[id], leader) == leader;
            }
            if is_stable {
                return Some(leaders);
            }
        }
        None
    }
}

struct Candidate<'c> {
    id: Id,
    shape: Shape<'c>,
}

/// All that decides what a node does with its inputs.
#[derive(PartialEq, Eq, Hash)]
struct Shape<'c> {
    opcode: Opcode,
    lanes: Type<'c>,
    /// The address of a phi's block, of a selector, or else of the first operand's lanes.
    anchor: usize,
    mask: &'c [i32],
    path: &'c [u32],
}

impl<'c> Shape<'c> {
    fn of(node: &Node<'c>) -> Self {
        let (instruction, opcode) = (node.instruction, node.instruction.opcode());
        let lanes = |ty: Type<'c>| if ty.is_aggregate() { ty } else { ty.with_scalar(ty.context().integer_type(1)) };
        Self {
            opcode,
            lanes: lanes(instruction.ty()),
            anchor: match node.selector() {
                Some(selector) => instruction.operand(selector).address(),
                None if opcode == Opcode::Phi => node.block.block.address(),
                None => lanes(instruction.operand(0).ty()).address(),
            },
            mask: instruction.shuffle_mask(),
            path: instruction.field_path(),
        }
    }
}
