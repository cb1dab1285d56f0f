//! Answers queries, and inserts the twins that they need.

use super::BasePointerOptions;
use super::derivation::NodeKind;
use super::problem::Problem;
use super::sharing::Sharing;
use super::trace::{BASE_TAG, Graph, Id, Node, Trace};
use super::web::fit_for_rooting;
use crate::llvm::{Block, Builder, Function, Instruction, Opcode, Type, Value};
use crate::rewrite::claims::{Change, revise_metadata};
use rustc_hash::{FxHashMap, FxHashSet};

const ERROR_SLOT: &str = "comes from a `swifterror` slot, which may only be loaded from and stored to";
const NO_ROOM: &str = "needs a cast in a block that ends in `catchswitch`, where none may stand";

pub struct Twins<'c> {
    graph: Graph<'c>,
    sharing: Sharing,
    /// Each twin, with the base that comes of it.
    twins: FxHashMap<Id, (Instruction<'c>, Value<'c>)>,
    /// For each node that can have no twin, the value to blame and why.
    obstacles: FxHashMap<Id, (Value<'c>, &'static str)>,
    /// The bases that were spread over the lanes of a queried vector.
    spread: FxHashMap<Value<'c>, Value<'c>>,
}

impl<'c> Twins<'c> {
    pub fn new(function: Function<'c>, options: BasePointerOptions) -> Self {
        let graph = Graph::new(function, options);
        let sharing = Sharing::new(&graph);
        let (twins, obstacles, spread) = Default::default();
        let mut new = Self { graph, sharing, twins, obstacles, spread };
        new.find_obstacles();
        new
    }

    fn own_obstacle(&self, node: &Node<'c>) -> Option<&'static str> {
        if let NodeKind::Opaque(reason) | NodeKind::Lost(reason) = node.kind {
            return Some(reason);
        }
        let ty = self.graph.options.base_type(node.instruction.ty());
        if node.inputs.iter().any(|&(_, input)| self.supplied(input, ty).is_ok_and(Value::is_swifterror)) {
            return Some(ERROR_SLOT);
        }
        let has_no_room = |&(operand, input): &(u32, Trace)| {
            self.supplied_type(input, ty) != ty && node.instruction.slot(operand).point_of_use().is_pad()
        };
        node.inputs.iter().any(has_no_room).then_some(NO_ROOM)
    }

    fn find_obstacles(&mut self) {
        let derived = || self.graph.nodes().filter(|&(id, _)| self.graph.vertices[id].is_derived);
        let blame = |(id, node): (Id, &Node<'c>)| Some((id, (node.instruction.value(), self.own_obstacle(node)?)));
        let mut pending: Vec<_> = derived().filter_map(blame).collect();
        let mut users = FxHashMap::<Id, Vec<Id>>::default();
        for (id, node) in derived().filter(|_| !pending.is_empty()) {
            node.inputs
                .iter()
                .for_each(|(_, input)| users.entry(self.sharing.supplier(input.end)).or_default().push(id));
        }
        while let Some((id, obstacle)) = pending.pop() {
            self.obstacles.entry(id).or_insert(obstacle);
            pending.extend(users.remove(&id).into_iter().flatten().map(|user| (user, obstacle)));
        }
    }

    /// Every value that this has a handle to, in the order in which it came to know them.
    pub fn values(&self) -> &[Value<'c>] {
        &self.graph.known
    }

    /// Fails if `pointer` is nothing to ask about.
    pub fn check_query(&self, pointer: Value<'c>) -> Result<(), Problem<'c>> {
        if !self.graph.options.collects(pointer.ty()) {
            return Err(Problem::NotCollected(pointer));
        }
        if self.graph.knows(pointer) { Ok(()) } else { Err(Problem::Foreign) }
    }

    pub fn is_derived(&mut self, pointer: Value<'c>) -> bool {
        let trace = self.graph.trace(pointer);
        !self.graph.is_base(trace)
    }

    /// The base, or else the node whose twin it would be.
    pub fn existing_base_of(&mut self, pointer: Value<'c>) -> Result<Value<'c>, Instruction<'c>> {
        let trace = self.graph.trace(pointer);
        self.supplied(trace, self.graph.options.base_type(pointer.ty()))
    }

    /// `null_type` is the type to give to null.
    fn supplied(&self, trace: Trace, null_type: Type<'c>) -> Result<Value<'c>, Instruction<'c>> {
        let id = self.sharing.supplier(trace.end);
        let vertex = &self.graph.vertices[id];
        if vertex.is_derived {
            self.twins.get(&id).map(|&(_, base)| base).ok_or(self.graph.node(id).instruction)
        } else {
            Ok(vertex.value.unwrap_or_else(|| null_type.null()))
        }
    }

    fn supplied_type(&self, trace: Trace, null_type: Type<'c>) -> Type<'c> {
        self.supplied(trace, null_type).map_or_else(|node| self.graph.options.base_type(node.ty()), Value::ty)
    }

    /// The nodes whose twins the base of `trace` is built from, and that have none yet.
    fn needed(&self, trace: Trace) -> Vec<Id> {
        let (mut needed, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![trace]);
        while let Some(trace) = pending.pop() {
            let id = self.sharing.supplier(trace.end);
            if self.graph.vertices[id].is_derived && !self.twins.contains_key(&id) && seen.insert(id) {
                needed.push(id);
                pending.extend(self.graph.node(id).inputs.iter().map(|&(_, input)| input));
            }
        }
        needed.sort_unstable();
        needed
    }

    /// Fails if `base_of` cannot answer. Changes nothing.
    pub fn check(&mut self, pointer: Value<'c>) -> Result<(), Problem<'c>> {
        self.check_query(pointer)?;
        let trace = self.graph.trace(pointer);
        if let Some(&(culprit, reason)) = self.obstacles.get(&self.sharing.supplier(trace.end)) {
            return Err(Problem::Obscured(culprit, reason));
        }
        if self.supplied(trace, pointer.ty()).is_ok_and(Value::is_swifterror) {
            return Err(Problem::Obscured(pointer, ERROR_SLOT));
        }
        let is_spread = pointer.ty().is_vector() && !self.supplied_type(trace, pointer.ty()).is_vector();
        if is_spread && pointer.as_instruction().is_some_and(|instruction| instruction.builder_from_here().is_none()) {
            return Err(Problem::Obscured(pointer, NO_ROOM));
        }
        Ok(())
    }

    /// For pointers that passed `check`.
    pub fn base_of(&mut self, pointer: Value<'c>) -> Value<'c> {
        let trace = self.graph.trace(pointer);
        let needed = self.needed(trace);
        needed.iter().for_each(|&id| self.insert_twin(id));
        needed.iter().for_each(|&id| self.feed_twin(id));

        let base = self.existing_base_of(pointer).expect("the twin was just made");
        if base.ty().is_vector() == pointer.ty().is_vector() {
            return base;
        }
        if let Some(&spread) = self.spread.get(&pointer) {
            return spread;
        }
        let spread = match pointer.as_instruction() {
            Some(instruction) => {
                instruction.builder_from_here().expect("`check` found room").spread(base, pointer.ty())
            }
            None => base.constant_spread(pointer.ty()),
        };
        self.graph.add_start(spread);
        self.spread.insert(pointer, spread);
        spread
    }

    fn insert_twin(&mut self, id: Id) {
        let node = self.graph.node(id);
        let (original, builder) = (node.instruction, Builder::before(node.instruction));
        if let Some(selector) = node.unsteady_selector() {
            // Each reading of undef may differ, and the twin must choose as its nodes do.
            let frozen = builder.freeze(original.operand(selector));
            frozen.name_after(original.operand(selector), ".frozen");
            let sharers = self.sharing.followers.get(&id).into_iter().flatten().chain([&id]);
            sharers.for_each(|&sharer| self.graph.node(sharer).instruction.slot(selector).set(frozen));
        }
        let twin = builder.retyped_copy(original, self.graph.options.base_type(original.ty()), ".base");
        revise_metadata(twin.value(), Change::TWIN);
        let context = twin.ty().context();
        twin.set_attachment(context.metadata_kind(BASE_TAG), Some(context.empty_node()));
        let base = if self.graph.options.is_julia { fit_for_rooting(twin) } else { twin.value() };
        self.twins.insert(id, (twin, base));
        self.graph.add_start(twin.value());
        if base != twin.value() {
            self.graph.add_start(base);
        }
    }

    fn feed_twin(&self, id: Id) {
        let (node, twin) = (self.graph.node(id), self.twins[&id].0);
        let base_type = |operand| self.graph.options.base_type(node.instruction.operand(operand).ty());
        // Unread operands of a shuffle, and those of a phi that come from dead code, need no base.
        for operand in (0..twin.operand_count()).filter(|&operand| Some(operand) != node.selector()) {
            twin.slot(operand).set(base_type(operand).poison());
        }
        let mut by_block = FxHashMap::<Block, Value>::default();
        for &(operand, trace) in &node.inputs {
            let (slot, input, ty) = (twin.slot(operand), node.instruction.operand(operand), base_type(operand));
            let base = self.supplied(trace, ty).expect("the twins of all inputs exist");
            let position = slot.point_of_use();
            let fitted = || Builder::before(position).cast(Builder::before(position).spread(base, ty), ty);
            slot.set(if base.ty() == ty {
                base
            } else if input.ty() == ty && self.graph.is_base(trace) {
                input
            } else if twin.opcode() == Opcode::Phi {
                // A phi must get the same value on each edge from one block.
                *by_block.entry(position.block()).or_insert_with(fitted)
            } else {
                fitted()
            });
        }
    }
}
