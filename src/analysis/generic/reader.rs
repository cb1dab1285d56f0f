//! Reads a function into its `Graph`.

use super::facts::ModuleFacts;
use super::graph::{Graph, NodeId, Site};
use super::numbers::is_unsettled;
use super::origin::NUMBER;
use super::signatures::has_no_room_for_casts;
use super::{Cause, ClassId, Origin, stack};
use crate::analysis::numbers::is_aligning_mask;
use crate::analysis::{Flow, address_operands, flow_of, may_wrap};
use crate::graph::post_order;
use crate::llvm::{Call, Function, Instruction, Opcode, Place, Value, ValueKind};
use rustc_hash::FxHashMap;
use std::ops::Range;

const LOADED: Cause = Cause::Hidden("is loaded from memory that others may write");
const STORED: Cause = Cause::Hidden("is stored in memory that others may read");

struct Reader<'a, 'c> {
    facts: &'a ModuleFacts<'a, 'c>,
    graph: Graph<'c>,
    null_is_valid: bool,
    /// The node for each class of shared cells, and for the addresses of each web.
    classes: FxHashMap<ClassId, NodeId>,
    webs: FxHashMap<usize, NodeId>,
}

pub fn read<'c>(facts: &ModuleFacts<'_, 'c>, function: Function<'c>) -> Graph<'c> {
    let (graph, null_is_valid) =
        (Graph::new(function), function.attributes().has(Place::FUNCTION, "null_pointer_is_valid"));
    let mut reader = Reader { facts, graph, null_is_valid, classes: FxHashMap::default(), webs: FxHashMap::default() };
    reader.read_signature();
    stack::read(facts, &mut reader.graph);
    let is_left_alone = has_no_room_for_casts(function);
    function.instructions().for_each(|instruction| reader.read_instruction(instruction));

    let mut graph = reader.graph;
    if is_left_alone {
        graph
            .nodes
            .iter_mut()
            .for_each(|node| node.start = Err(Cause::Hidden("is in a function with `catchswitch` or `callbr`")));
    }
    graph.finish();
    graph
}

impl<'c> Reader<'_, 'c> {
    /// The nodes of a value's leaves.
    fn nodes_of(&mut self, value: Value<'c>) -> Range<NodeId> {
        let (count, next) = (self.facts.leaves.count(value.ty()), self.graph.nodes.len() as NodeId);
        if count == 0 {
            return 0..0;
        }
        let first = *self.graph.first_nodes.entry(value).or_insert(next);
        if first == next {
            (0..count).for_each(|_| _ = self.graph.add_node(value, Ok(Origin::UNDEFINED)));
            if self.facts.leaves.is_too_large(value.ty()) {
                self.graph.node(first).start = Err(Cause::Hidden("is too large an aggregate to follow"));
            } else if value.is_constant() {
                self.read_constant(value, first);
            }
        }
        first..first + count
    }

    fn read_constant(&mut self, constant: Value<'c>, first: NodeId) {
        if !constant.ty().is_aggregate() {
            let origin = Origin::of_constant(constant, self.facts.generic);
            let is_address = self.null_is_valid && origin.is_ok_and(Origin::may_be_null);
            let is_generic = |part: &Value| part.ty().scalar_space() == Some(self.facts.generic.space);
            let may_wrap = constant.parts().next().is_some()
                && post_order([constant], |whole: Value| whole.parts().filter(is_generic))
                    .into_iter()
                    .any(|part| may_wrap(self.facts.module, part));
            let node = self.graph.node(first);
            (node.start, node.may_wrap) = (if is_address { Err(NUMBER) } else { origin }, may_wrap);
            return;
        }
        for (index, (ty, leaf)) in (0..).zip(self.facts.leaves.elements(constant.ty())) {
            match constant.constant_element(index) {
                Some(element) => self.flow(element, first + leaf),
                None if self.facts.leaves.count(ty) > 0 => self.start_at(constant, Err(NUMBER)),
                None => {}
            }
        }
    }

    /// Makes the leaves of `value` flow into the nodes from `first` on.
    fn flow(&mut self, value: Value<'c>, first: NodeId) {
        self.nodes_of(value).zip(first..).for_each(|(from, to)| self.graph.add_edge(from, to));
    }

    fn start_at(&mut self, value: Value<'c>, start: Result<Origin, Cause<'c>>) {
        if !self.facts.leaves.is_too_large(value.ty()) {
            self.nodes_of(value).for_each(|node| self.graph.node(node).start = start);
        }
    }

    fn read_signature(&mut self) {
        let (function, stack) = (self.graph.function, Origin::of_space(self.facts.generic.space));
        let allowed = self.facts.changeable.get(&function);
        if allowed.is_some() {
            let count = self.facts.leaves.count(function.value_type().subtypes()[0]);
            (0..count).for_each(|_| _ = self.graph.add_node(function.value(), Ok(Origin::UNDEFINED)));
            self.graph.results = 0..count;
        }
        for (index, argument) in function.arguments().enumerate() {
            let nodes = self.nodes_of(argument);
            match allowed {
                _ if nodes.is_empty() => {}
                Some(allowed) if allowed.is_free[index] => self.graph.parameters.extend(nodes),
                _ if function.attributes().parameter_has(index, "byval") => self.start_at(argument, Ok(stack)),
                _ => {
                    let from_host =
                        self.facts.generic.space_of_hosts().filter(|_| self.facts.may_retype_struct(argument));
                    let cause = Cause::Hidden("is a parameter that has to keep its type");
                    self.start_at(argument, from_host.map(Origin::of_host).ok_or(cause));
                }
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
        } else if instruction.intrinsic_name() == "llvm.fake.use" || self.read_number(instruction).is_some() {
            return;
        }
        let is_shared = self.find_shared_cells(instruction).is_some();
        let changeable = &self.facts.changeable;
        let allowed = call.and_then(|call| changeable.get(&call.direct_callee()?));
        let is_followed = |index: u32| match instruction.opcode() {
            Opcode::Ret => changeable.contains_key(&instruction.function()),
            // A cast to a narrower space drops the same bits.
            Opcode::AddrSpaceCast => true,
            _ => allowed.is_some_and(|allowed| allowed.is_free.get(index as usize) == Some(&true)),
        };
        let (addresses, cells) = (address_operands(instruction), self.graph.cells.get(&instruction).cloned());
        for (index, operand) in (0..).zip(instruction.operands()).filter(|&(_, operand)| Some(operand) != named_callee)
        {
            // The search for offsets that wrap around does not go through shared memory.
            let is_stored = cells.is_some() && index == 0 && !is_shared;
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
        if let Some(origin) = self.facts.addresses.get(&instruction.value()) {
            let node = self.graph.node(self.graph.first_nodes[&instruction.value()]);
            (node.adds_offset, node.may_wrap) = (origin.may_be_number(), true);
        }
    }

    /// The node for a class of shared cells. `value` is what a report names.
    fn node_of_class(&mut self, class: ClassId, value: Value<'c>) -> NodeId {
        *self.classes.entry(class).or_insert_with(|| {
            let start = self.facts.memory.classes[class as usize].start;
            let node = self
                .graph
                .add_node(value, if self.null_is_valid && start.may_be_null() { Err(NUMBER) } else { Ok(start) });
            self.graph.node(node).class = Some(class);
            node
        })
    }

    /// For a load or a store whose memory is not the function's own.
    fn find_shared_cells(&mut self, access: Instruction<'c>) -> Option<()> {
        let classes = self.facts.memory.accesses.get(&access).filter(|_| !self.graph.cells.contains_key(&access))?;
        let (moved, cause) =
            if access.opcode() == Opcode::Load { (access.value(), LOADED) } else { (access.operand(0), STORED) };
        (self.facts.leaves.count(moved.ty()) > 0).then_some(())?;
        let node_of = |class: &Option<ClassId>| match *class {
            Some(class) => self.node_of_class(class, moved),
            None => self.graph.add_node(moved, Err(cause)),
        };
        let cells = classes.iter().map(node_of).collect();
        self.graph.cells.insert(access, cells);
        Some(())
    }

    /// Connects an `inttoptr` to the cell that its number is loaded from, or to the pointers of its web.
    fn read_number(&mut self, cast: Instruction<'c>) -> Option<()> {
        let facts = self.facts;
        (cast.opcode() == Opcode::IntToPtr && cast.ty().space() == Some(facts.generic.space)).then_some(())?;
        let own = self.nodes_of(cast.value()).start;
        if let Some(classes) = cast.operand(0).as_instruction().and_then(|load| facts.memory.accesses.get(&load)) {
            let cell = self.node_of_class(classes[0]?, cast.value());
            self.graph.add_edge(cell, own);
            self.graph.node(own).needs_same_number = true;
            self.graph.loaded_numbers.insert(cast);
            return Some(());
        }
        let number = facts.webs.of_cast(cast).filter(|_| !facts.addresses.contains_key(&cast.value()))?;
        let web =
            Some(&facts.webs.all[number]).filter(|web| !web.crosses_calls && is_unsettled(facts.generic, cast))?;
        if !self.webs.contains_key(&number) {
            let start = if web.has_zero { Origin::NULL } else { Origin { is_object: false, ..Origin::UNDEFINED } };
            let addresses = self.graph.add_node(cast.value(), Ok(start));
            self.webs.insert(number, addresses);
            let starts =
                web.casts.iter().filter(|start| start.opcode() == Opcode::PtrToInt).map(|start| start.operand(0));
            starts.chain(web.constants.iter().copied()).for_each(|pointer| self.flow(pointer, addresses));
        }
        self.graph.add_edge(self.webs[&number], own);
        let node = self.graph.node(own);
        (node.adds_offset, node.may_wrap, node.distance) = (true, true, web.distance.unwrap_or(node.distance));
        node.has_large_offsets = web.has_large_offsets;
        Some(())
    }

    /// Connects an instruction that only hands pointers on. Gives `None` for any other.
    fn connect(&mut self, instruction: Instruction<'c>) -> Option<()> {
        let (value, leaves) = (instruction.value(), &self.facts.leaves);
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
                (node.masks, node.needs_same_bits) = (true, aligning_mask(self.facts, instruction).is_none());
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
        let (module, offset) = (self.facts.module, gep.as_gep()?);
        let is_fixed = gep.operands().skip(1).all(|index| index.as_signed_integer().is_some());
        // This is how `offsetof` is written. Without optimizing, its null comes from a variable.
        let is_offsetof = is_fixed && gep.uses().any(|slot| slot.user().operation() == Some(Opcode::PtrToInt));
        // Any other offset from null may be a whole address, whatever `inbounds` says.
        if !is_zero && gep.operand(0).kind() == ValueKind::Null && !(is_offsetof && offset.is_inbounds()) {
            return None;
        }
        let node = self.graph.node(node);
        node.adds_offset = !is_zero && (!offset.is_inbounds() || is_offsetof);
        node.may_wrap = may_wrap(module, gep.value());
        Some(0..1)
    }

    /// Says whether the call is followed.
    fn add_site(&mut self, call: Call<'c>) -> bool {
        let Some((callee, allowed)) =
            call.direct_callee().and_then(|callee| Some((callee, self.facts.changeable.get(&callee)?)))
        else {
            return false;
        };
        let free = call.arguments().zip(&allowed.is_free).filter(|&(_, &is_free)| is_free);
        let arguments: Vec<NodeId> = free.flat_map(|(argument, _)| self.nodes_of(argument)).collect();
        let results = self.nodes_of(call.value());
        self.graph.add_site(Site { call, callee, arguments, results });
        true
    }

    /// The origin of a pointer that comes from no other generic one.
    fn source(&self, instruction: Instruction<'c>) -> Result<Origin, Cause<'c>> {
        match (flow_of(instruction.value()), instruction.opcode()) {
            (Flow::SpaceCast, _) => Origin::of_cast(instruction.value(), self.facts.generic),
            (_, Opcode::Alloca) => Ok(Origin::of_space(self.facts.generic.space)),
            (Flow::Loaded { .. }, _) | (_, Opcode::VAArg) => Err(LOADED),
            _ if instruction.intrinsic_name() == "llvm.stacksave" && self.facts.generic.holds_stack() => {
                Ok(Origin::of_host(self.facts.generic.space))
            }
            (_, Opcode::IntToPtr) => self.facts.addresses.get(&instruction.value()).copied().ok_or(NUMBER),
            (Flow::Gep | Flow::FromBytes, _) => Err(NUMBER),
            _ => Err(match instruction.as_call().and_then(Call::callee) {
                Some(callee) => Cause::ReturnedBy(callee),
                None => Cause::Hidden("comes from an operation that is not followed"),
            }),
        }
    }
}

/// The mask of an `llvm.ptrmask` that only clears low bits, and so means the same in every space.
pub fn aligning_mask<'c>(facts: &ModuleFacts<'_, 'c>, call: Instruction<'c>) -> Option<i64> {
    let (mask, bits) = (call.operand(1), facts.module.pointer_layout(facts.generic.space).index_bits);
    mask.as_signed_integer().filter(|&number| is_aligning_mask(number) && mask.ty().scalar_bits() == Some(bits))
}
