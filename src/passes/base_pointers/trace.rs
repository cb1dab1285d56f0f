//! Builds the graph of a function's bases, and of the nodes between them.

use super::BasePointerOptions;
use super::derivation::{self, Derivation, NodeKind, Relation};
use crate::llvm::{Block, Function, Instruction, Opcode, OrderedBlock, Value, ValueKind};
use rustc_hash::FxHashMap;

pub const BASE_TAG: &str = "is_base_value";

/// An index into `Graph::vertices`. A vertex comes after those that dominate it.
pub type Id = usize;

/// The vertex of the pointers that point into no object.
pub const NULL: Id = 0;

/// Where the way back from a pointer ends.
#[derive(Clone, Copy)]
pub struct Trace {
    pub end: Id,
    relation: Relation,
}

const NOWHERE: Trace = Trace { end: NULL, relation: Relation::Offset };

pub struct Node<'c> {
    pub instruction: Instruction<'c>,
    pub block: OrderedBlock<'c>,
    pub kind: NodeKind,
    /// The operands that matter, with their traces. A phi's are in the order of their blocks, without dead ones.
    pub inputs: Vec<(u32, Trace)>,
}

pub struct Vertex<'c> {
    /// `NULL` has none.
    pub value: Option<Value<'c>>,
    pub node: Option<Node<'c>>,
    /// Whether the value may be something other than a base.
    pub is_derived: bool,
}

pub struct Graph<'c> {
    pub options: BasePointerOptions,
    pub vertices: Vec<Vertex<'c>>,
    traces: FxHashMap<Value<'c>, Trace>,
    /// The values that have a trace, oldest first.
    pub known: Vec<Value<'c>>,
}

impl<'c> Node<'c> {
    /// The operand that chooses among the inputs while the program runs.
    pub fn selector(&self) -> Option<u32> {
        match self.instruction.opcode() {
            Opcode::Select => Some(0),
            Opcode::ExtractElement => Some(1),
            Opcode::InsertElement => Some(2),
            _ => None,
        }
    }

    /// The selector, if two readings of it might differ.
    pub fn unsteady_selector(&self) -> Option<u32> {
        self.selector().filter(|&index| !self.instruction.operand(index).is_well_defined())
    }
}

fn may_hold_pointers(value: Value) -> bool {
    value.ty().scalar_space().is_some() || value.ty().is_aggregate()
}

impl<'c> Graph<'c> {
    pub fn new(function: Function<'c>, options: BasePointerOptions) -> Self {
        let null = Vertex { value: None, node: None, is_derived: false };
        let mut graph = Self { options, vertices: vec![null], traces: FxHashMap::default(), known: Vec::new() };
        function.arguments().filter(|&argument| may_hold_pointers(argument)).for_each(|start| graph.add_start(start));
        let blocks = function.ordered_blocks();
        for &block in &blocks {
            for instruction in block.block.instructions().filter(|result| may_hold_pointers(result.value())) {
                graph.add_instruction(instruction, block);
            }
        }

        let ranks: FxHashMap<Block, usize> =
            blocks.iter().enumerate().map(|(rank, ordered)| (ordered.block, rank)).collect();
        let dead = function.blocks().filter(|block| !ranks.contains_key(block)).flat_map(Block::instructions);
        dead.for_each(|instruction| graph.set_trace(instruction.value(), NOWHERE));
        (0..graph.vertices.len()).for_each(|id| graph.connect(id, &ranks));
        graph.mark_derived(function.ty().context().metadata_kind(BASE_TAG));
        graph
    }

    fn set_trace(&mut self, value: Value<'c>, trace: Trace) {
        if self.traces.insert(value, trace).is_none() {
            self.known.push(value);
        }
    }

    fn add_vertex(&mut self, value: Value<'c>, node: Option<Node<'c>>) {
        self.set_trace(value, Trace { end: self.vertices.len(), relation: Relation::Same });
        self.vertices.push(Vertex { value: Some(value), node, is_derived: false });
    }

    /// Adds a value that comes from no other pointer.
    pub fn add_start(&mut self, value: Value<'c>) {
        if self.options.can_be_base(value.ty()) {
            self.add_vertex(value, None);
        } else {
            self.set_trace(value, NOWHERE);
        }
    }

    fn add_instruction(&mut self, instruction: Instruction<'c>, block: OrderedBlock<'c>) {
        let value = instruction.value();
        let trace = match derivation::of_instruction(instruction, &self.options) {
            Derivation::Start => return self.add_start(value),
            Derivation::Node(NodeKind::Rearrangement, _) if self.is_filled_with_bases(instruction) => {
                return self.add_start(value);
            }
            Derivation::Node(kind, operands) => {
                let inputs = operands.into_iter().map(|operand| (operand, NOWHERE)).collect();
                return self.add_vertex(value, Some(Node { instruction, block, kind, inputs }));
            }
            Derivation::Nowhere => NOWHERE,
            Derivation::From(source, Relation::Same) => self.trace(source),
            Derivation::From(source, relation) => Trace { relation, ..self.trace(source) },
        };
        self.set_trace(value, trace);
    }

    /// A vector is usually built up from poison, which is no base, and yet it may end up holding only bases.
    fn is_filled_with_bases(&mut self, vector: Instruction<'c>) -> bool {
        const MOST_LANES: u32 = 64;
        let ty = vector.ty();
        let has_known_lanes = match vector.opcode() {
            Opcode::InsertElement => !ty.is_scalable(),
            opcode => opcode == Opcode::ShuffleVector,
        };
        let mut holds_base = |lane: u32| match derivation::origin_of_lane(vector.value(), lane.into(), &self.options) {
            Some(Derivation::From(source, Relation::Same)) => {
                let trace = self.trace(source);
                trace.relation == Relation::Same && self.vertices[trace.end].node.is_none()
            }
            step => matches!(step, Some(Derivation::Start)),
        };
        has_known_lanes
            && ty.lanes() <= MOST_LANES
            && (0..ty.lanes()).rev().all(&mut holds_base)
            && self.options.can_be_base(ty)
    }

    pub fn knows(&self, value: Value<'c>) -> bool {
        value.is_constant() || self.traces.contains_key(&value)
    }

    /// For the values that the graph `knows`.
    pub fn trace(&mut self, value: Value<'c>) -> Trace {
        if let Some(&trace) = self.traces.get(&value) {
            return trace;
        }
        let is_blank = value.ty().is_aggregate() && matches!(value.kind(), ValueKind::Undef | ValueKind::Poison);
        let global =
            (self.options.global_bases && value.is_constant()).then(|| derivation::globals_under(value, &self.options));
        let trace = match global.flatten() {
            Some(base) => {
                if !self.traces.contains_key(&base) {
                    self.add_start(base);
                }
                if base == value {
                    self.traces[&base]
                } else {
                    Trace { relation: Relation::Offset, ..self.traces[&base] }
                }
            }
            None if value.kind() == ValueKind::Null || is_blank => Trace { end: NULL, relation: Relation::Same },
            None => NOWHERE,
        };
        self.set_trace(value, trace);
        trace
    }

    /// Fills in a node's inputs, which for a phi may come later in the function.
    fn connect(&mut self, id: Id, ranks: &FxHashMap<Block<'c>, usize>) {
        let Some(mut node) = self.vertices[id].node.take() else { return };
        let instruction = node.instruction;
        if let Some(phi) = instruction.as_phi() {
            let rank = |&(operand, _): &(u32, Trace)| ranks.get(&phi.incoming_block(operand));
            node.inputs.retain(|input| rank(input).is_some());
            node.inputs.sort_by_key(rank);
        }
        node.inputs.iter_mut().for_each(|(operand, trace)| *trace = self.trace(instruction.operand(*operand)));
        self.vertices[id].node = Some(node);
    }

    /// Marks the nodes that an offset reaches. So a cycle that only bases enter stays unmarked.
    fn mark_derived(&mut self, tag: u32) {
        let (mut users, mut pending) = (vec![Vec::new(); self.vertices.len()], Vec::new());
        for (id, node) in self.nodes() {
            let ty = node.instruction.ty();
            if ty.space().is_some() && self.options.can_be_base(ty) && node.instruction.has_attachment(tag) {
                continue;
            }
            let inputs_related = |relation| node.inputs.iter().filter(move |(_, trace)| trace.relation == relation);
            inputs_related(Relation::Same).for_each(|(_, trace)| users[trace.end].push(id));
            let is_lost = matches!(node.kind, NodeKind::Lost(_));
            if is_lost || !self.options.can_be_base(ty) || inputs_related(Relation::Offset).next().is_some() {
                pending.push(id);
            }
        }
        while let Some(id) = pending.pop() {
            self.vertices[id].is_derived = true;
            pending.append(&mut users[id]);
        }
    }

    pub fn nodes(&self) -> impl Iterator<Item = (Id, &Node<'c>)> {
        self.vertices.iter().enumerate().filter_map(|(id, vertex)| Some((id, vertex.node.as_ref()?)))
    }

    /// For vertices that are nodes, as all derived ones are.
    pub fn node(&self, id: Id) -> &Node<'c> {
        self.vertices[id].node.as_ref().expect("the vertex is a node")
    }

    /// Whether the traced value itself holds the start of its object.
    pub fn is_base(&self, trace: Trace) -> bool {
        trace.relation == Relation::Base || (trace.relation == Relation::Same && !self.vertices[trace.end].is_derived)
    }
}
