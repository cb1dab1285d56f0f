//! How the generic pointers of one function flow into each other.

use super::freedom::{Freedom, has_no_room_for_casts};
use super::origin::NUMBER;
use super::stack::{self, StackObject};
use super::wrapping::may_wrap;
use super::{Cause, Leaves, Origin, address_operands};
use crate::analysis::{Flow, flow_of};
use crate::graph::post_order;
use crate::llvm::{Call, Function, Instruction, Module, Opcode, Place, Value, ValueKind};
use crate::target::Generic;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::cell::OnceCell;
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
}

/// A call that the analysis follows.
pub struct Site<'c> {
    pub call: Call<'c>,
    pub callee: Function<'c>,
    /// The leaves of the arguments that may change.
    pub arguments: Vec<NodeId>,
    pub results: Range<NodeId>,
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

    pub fn site_giving(&self, node: NodeId) -> Option<u32> {
        paired_with(&self.returns, node).next()
    }

    pub fn sites_taking(&self, node: NodeId) -> impl Iterator<Item = u32> {
        paired_with(&self.passes, node)
    }

    pub(super) fn add_node(&mut self, value: Value<'c>, start: Result<Origin, Cause<'c>>) -> NodeId {
        let [adds_offset, masks, needs_same_layout, needs_plain_null, needs_same_bits] = [false; 5];
        let [is_observed, shows_bits, may_wrap] = [false; 3];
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

/// What the readers of all functions share.
pub struct Surroundings<'a, 'c> {
    pub module: &'a Module<'c>,
    pub generic: Generic<'a, 'c>,
    pub leaves: Leaves<'a, 'c>,
    pub freedoms: FxHashMap<Function<'c>, Freedom>,
}

struct Reader<'a, 'c> {
    around: &'a Surroundings<'a, 'c>,
    graph: Graph<'c>,
    null_is_valid: bool,
}

pub fn read<'c>(around: &Surroundings<'_, 'c>, function: Function<'c>) -> Graph<'c> {
    let (nodes, parameters, results, sites, users, carriers, first_nodes, cells, objects, edges, passes) =
        Default::default();
    let graph = Graph {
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
        edges,
        reversed_edges: OnceCell::new(),
        passes,
        returns: Vec::new(),
    };
    let mut reader = Reader {
        around,
        graph,
        null_is_valid: function.holder().has_attribute(Place::FUNCTION, "null_pointer_is_valid"),
    };
    reader.read_signature();
    stack::read(around, &mut reader.graph);
    let is_left_alone = has_no_room_for_casts(function);
    function.instructions().for_each(|instruction| reader.read_instruction(instruction));

    let mut graph = reader.graph;
    if is_left_alone {
        graph
            .nodes
            .iter_mut()
            .for_each(|node| node.start = Err(Cause::Hidden("is in a function with `catchswitch` or `callbr`")));
    }
    if graph.nodes.iter().any(|node| node.adds_offset || node.masks) {
        graph.spread_observation();
    }
    graph.edges.sort_unstable();
    graph.passes.sort_unstable();
    graph.returns.sort_unstable();
    graph
}

impl<'c> Reader<'_, 'c> {
    /// The nodes of a value's leaves.
    fn nodes_of(&mut self, value: Value<'c>) -> Range<NodeId> {
        let (count, next) = (self.around.leaves.count(value.ty()), self.graph.nodes.len() as NodeId);
        if count == 0 {
            return 0..0;
        }
        let first = *self.graph.first_nodes.entry(value).or_insert(next);
        if first == next {
            (0..count).for_each(|_| _ = self.graph.add_node(value, Ok(Origin::UNDEFINED)));
            if self.around.leaves.is_too_large(value.ty()) {
                self.graph.node(first).start = Err(Cause::Hidden("is too large an aggregate to follow"));
            } else if value.is_constant() {
                self.read_constant(value, first);
            }
        }
        first..first + count
    }

    fn read_constant(&mut self, constant: Value<'c>, first: NodeId) {
        if !constant.ty().is_aggregate() {
            let origin = Origin::of_constant(constant, self.around.generic);
            let is_address = self.null_is_valid && origin.is_ok_and(Origin::may_be_null);
            let is_generic = |part: &Value| part.ty().scalar_space() == Some(self.around.generic.space);
            let may_wrap = constant.parts().next().is_some()
                && post_order([constant], |whole: Value| whole.parts().filter(is_generic))
                    .into_iter()
                    .any(|part| may_wrap(self.around.module, part));
            let node = self.graph.node(first);
            (node.start, node.may_wrap) = (if is_address { Err(NUMBER) } else { origin }, may_wrap);
            return;
        }
        for (index, (ty, leaf)) in (0..).zip(self.around.leaves.elements(constant.ty())) {
            match constant.constant_element(index) {
                Some(element) => self.flow(element, first + leaf),
                None if self.around.leaves.count(ty) > 0 => self.start_at(constant, Err(NUMBER)),
                None => {}
            }
        }
    }

    /// Makes the leaves of `value` flow into the nodes from `first` on.
    fn flow(&mut self, value: Value<'c>, first: NodeId) {
        self.nodes_of(value).zip(first..).for_each(|(from, to)| self.graph.add_edge(from, to));
    }

    fn start_at(&mut self, value: Value<'c>, start: Result<Origin, Cause<'c>>) {
        if !self.around.leaves.is_too_large(value.ty()) {
            self.nodes_of(value).for_each(|node| self.graph.node(node).start = start);
        }
    }

    fn read_signature(&mut self) {
        let (function, stack) = (self.graph.function, Origin::of_space(self.around.generic.space));
        let freedom = self.around.freedoms.get(&function);
        if freedom.is_some() {
            let count = self.around.leaves.count(function.value_type().subtypes()[0]);
            (0..count).for_each(|_| _ = self.graph.add_node(function.value(), Ok(Origin::UNDEFINED)));
            self.graph.results = 0..count;
        }
        for (index, argument) in function.arguments().enumerate() {
            let nodes = self.nodes_of(argument);
            match freedom {
                _ if nodes.is_empty() => {}
                Some(freedom) if freedom.is_free[index] => self.graph.parameters.extend(nodes),
                _ if function.holder().parameter_has(index, "byval") => self.start_at(argument, Ok(stack)),
                _ => self.start_at(argument, Err(Cause::Hidden("is a parameter that has to keep its type"))),
            }
        }
    }

    fn read_instruction(&mut self, instruction: Instruction<'c>) {
        let (own, call) = (self.nodes_of(instruction.value()), instruction.as_call());
        let named_callee = call
            .map(|call| call.callee_slot().get())
            .filter(|callee| callee.is_global() || callee.kind() == ValueKind::InlineAsm);
        let mut takes_any = false;
        for operand in
            instruction.operands().take(instruction.operand_count() as usize - usize::from(named_callee.is_some()))
        {
            takes_any |= !self.nodes_of(operand).is_empty();
            // Such a constant may be made of generic pointers.
            takes_any |= matches!(operand.kind(), ValueKind::Expression | ValueKind::Aggregate);
        }
        if instruction.opcode() == Opcode::Sub
            && instruction.operands().all(|side| side.operation() == Some(Opcode::PtrToInt))
        {
            instruction.operands().for_each(|side| takes_any |= !self.nodes_of(side.operand(0)).is_empty());
        }
        if own.is_empty() && !takes_any {
            return;
        }
        self.graph.users.push(instruction);

        if self.connect(instruction).is_some() {
            self.graph.carriers.insert(instruction);
            return;
        }
        let freedoms = &self.around.freedoms;
        let freedom = call.and_then(|call| freedoms.get(&call.direct_callee()?));
        let is_followed = |index: u32| match instruction.opcode() {
            Opcode::Ret => freedoms.contains_key(&instruction.block().function()),
            // A cast to a narrower space drops the same bits.
            Opcode::AddrSpaceCast => true,
            _ => freedom.is_some_and(|freedom| freedom.is_free.get(index as usize) == Some(&true)),
        };
        let (addresses, cells) = (address_operands(instruction), self.graph.cells.get(&instruction).cloned());
        for (index, operand) in (0..).zip(instruction.operands()).filter(|&(_, operand)| Some(operand) != named_callee)
        {
            let is_stored = cells.is_some() && index == 0;
            if !is_stored && addresses.iter().all(|&(address, _)| address != index) {
                for id in self.nodes_of(operand) {
                    let node = self.graph.node(id);
                    node.is_observed = true;
                    node.shows_bits |= !is_followed(index);
                }
            }
        }

        match (cells, instruction.opcode()) {
            (Some(cells), Opcode::Load) => {
                cells.into_iter().zip(own).for_each(|(cell, leaf)| self.graph.add_edge(cell, leaf))
            }
            (Some(cells), _) => {
                self.nodes_of(instruction.operand(0))
                    .zip(cells)
                    .for_each(|(leaf, cell)| self.graph.add_edge(leaf, cell));
            }
            (_, Opcode::Ret) if !self.graph.results.is_empty() => {
                self.flow(instruction.operand(0), self.graph.results.start)
            }
            _ if call.is_some_and(|call| self.add_site(call)) || own.is_empty() => {}
            _ => self.start_at(instruction.value(), self.source(instruction)),
        }
    }

    /// Connects an instruction that only hands pointers on. Gives `None` for any other.
    fn connect(&mut self, instruction: Instruction<'c>) -> Option<()> {
        let (value, leaves) = (instruction.value(), &self.around.leaves);
        let own = self.nodes_of(value);
        let flow = flow_of(value);
        if flow == Flow::Fields && !leaves.is_too_large(instruction.operand(0).ty()) {
            let whole = instruction.operand(0);
            let field = leaves.first_in_field(whole.ty(), instruction.field_path());
            if instruction.opcode() == Opcode::ExtractValue {
                self.nodes_of(whole).skip(field as usize).zip(own).for_each(|(from, to)| self.graph.add_edge(from, to));
                return Some(());
            }
            // An element of an array shares its leaves with the others, which stay.
            let mut holders = instruction.field_path().iter().scan(whole.ty(), |ty, &index| {
                Some(std::mem::replace(ty, ty.subtypes()[if ty.is_struct() { index as usize } else { 0 }]))
            });
            let replaced = if holders.all(|ty| ty.is_struct()) {
                field..field + leaves.count(instruction.operand(1).ty())
            } else {
                0..0
            };
            let kept = self.nodes_of(whole).zip(own.clone()).filter(|(_, to)| !replaced.contains(&(to - own.start)));
            kept.for_each(|(from, to)| self.graph.add_edge(from, to));
            self.flow(instruction.operand(1), own.start + field);
            return Some(());
        }
        if own.is_empty()
            || leaves.is_too_large(value.ty())
            || instruction.closes_block()
            || instruction.opcode() == Opcode::Invoke
        {
            return None;
        }
        let operands = match (flow, instruction.intrinsic_name()) {
            (Flow::Gep, _) => self.read_offset(instruction, own.start)?,
            (Flow::Adjusted, "llvm.ptrmask") => {
                let node = self.graph.node(own.start);
                (node.masks, node.needs_same_bits) = (true, aligning_mask(self.around, instruction).is_none());
                0..1
            }
            (Flow::Freeze, _) => {
                // What it makes of undef must be one pointer for all its users, and that will be null.
                self.start_at(value, Ok(Origin::NULL));
                0..1
            }
            (Flow::BitCast, _) => 0..1,
            (Flow::Forwarded, _)
                if instruction.as_call()?.arguments().skip(1).all(|text| leaves.count(text.ty()) == 0) =>
            {
                0..1
            }
            (Flow::Merge(inputs), _) => inputs,
            (Flow::Lanes, _) => 0..instruction.operand_count(),
            _ => return None,
        };
        operands.for_each(|index| self.flow(instruction.operand(index), own.start));
        Some(())
    }

    fn read_offset(&mut self, gep: Instruction<'c>, node: NodeId) -> Option<Range<u32>> {
        let is_zero = gep.operands().skip(1).all(|index| index.as_signed_integer() == Some(0));
        // This is how `offsetof` and its kin are written, whatever `inbounds` says.
        if !is_zero && gep.operand(0).kind() == ValueKind::Null {
            return None;
        }
        let (module, offset) = (self.around.module, gep.as_gep()?);
        let is_fixed = gep.operands().skip(1).all(|index| index.as_signed_integer().is_some());
        // Without optimizing, its null comes from a variable.
        let is_offsetof = is_fixed && gep.uses().any(|slot| slot.user().operation() == Some(Opcode::PtrToInt));
        let node = self.graph.node(node);
        node.adds_offset = !is_zero && (!offset.is_inbounds() || is_offsetof);
        node.may_wrap = may_wrap(module, gep.value());
        Some(0..1)
    }

    /// Says whether the call is followed.
    fn add_site(&mut self, call: Call<'c>) -> bool {
        let Some((callee, freedom)) =
            call.direct_callee().and_then(|callee| Some((callee, self.around.freedoms.get(&callee)?)))
        else {
            return false;
        };
        let free = call.arguments().zip(&freedom.is_free).filter(|&(_, &is_free)| is_free);
        let arguments: Vec<NodeId> = free.flat_map(|(argument, _)| self.nodes_of(argument)).collect();
        let (site, results) = (self.graph.sites.len() as u32, self.nodes_of(call.value()));
        self.graph.passes.extend(arguments.iter().map(|&argument| (argument, site)));
        self.graph.returns.extend(results.clone().map(|result| (result, site)));
        self.graph.sites.push(Site { call, callee, arguments, results });
        true
    }

    /// The origin of a pointer that comes from no other generic one.
    fn source(&self, instruction: Instruction<'c>) -> Result<Origin, Cause<'c>> {
        match (flow_of(instruction.value()), instruction.opcode()) {
            (Flow::SpaceCast, _) => Origin::of_cast(instruction.value(), self.around.generic),
            (_, Opcode::Alloca) => Ok(Origin::of_space(self.around.generic.space)),
            (Flow::Loaded { .. }, _) | (_, Opcode::VAArg) => {
                Err(Cause::Hidden("is loaded from memory that others may write"))
            }
            (Flow::Gep | Flow::FromBytes, _) | (_, Opcode::IntToPtr) => Err(NUMBER),
            _ => Err(match instruction.as_call().and_then(Call::callee) {
                Some(callee) => Cause::ReturnedBy(callee),
                None => Cause::Hidden("comes from an operation that is not followed"),
            }),
        }
    }
}

/// The mask of an `llvm.ptrmask` that only clears low bits, and so means the same in every space.
pub fn aligning_mask<'c>(around: &Surroundings<'_, 'c>, call: Instruction<'c>) -> Option<i64> {
    const LARGEST_ALIGNMENT: i64 = 1 << 12;
    let (mask, bits) = (call.operand(1), around.module.pointer_layout(around.generic.space).index_bits);
    mask.as_signed_integer()
        .filter(|number| (-LARGEST_ALIGNMENT..0).contains(number) && mask.ty().scalar_bits() == Some(bits))
}
