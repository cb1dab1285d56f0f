//! The places on the stack that hold generic pointers, where nothing else can reach them.
//!
//! An address in an alloca is `offset + k * stride` for some unknown `k`. If any address has a stride, all are taken
//! modulo their greatest common one, so the elements of an array share one cell. A cell that is also read or written as
//! something else stays generic.

use super::facts::ModuleFacts;
use super::graph::{Cell, StackObject};
use super::{Cause, Graph, NodeId, Origin};
use crate::analysis::offsets::greatest_common_divisor;
use crate::analysis::{behind_casts, whole_accesses};
use crate::graph::post_order;
use crate::llvm::{Call, Instruction, Opcode, Type, Use, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// Each access is compared with each cell that it covers, so there must not be too many.
const MOST_CELLS: usize = 256;

const SHARED: Cause = Cause::Hidden("holds a pointer that is also read or written as something else");

/// Whether it is a slot that the program never reads.
fn is_only_for_debuggers(address: Value) -> bool {
    const MOST_USES: u32 = 8;
    let accesses =
        Some(behind_casts(address)).filter(|slot| !slot.has_more_uses_than(MOST_USES)).and_then(whole_accesses);
    accesses.is_some_and(|accesses| accesses.iter().all(|access| access.ty().is_void()))
}

impl<'c> StackObject<'c> {
    /// Gives `None` if the address escapes.
    fn trace(facts: &ModuleFacts<'_, 'c>, alloca: Instruction<'c>) -> Option<Self> {
        let (geps, cells, accesses) = Default::default();
        let mut object = Self { alloca, geps, is_plain_slot: false, stride: 0, cells, accesses };
        let mut pending = vec![(alloca, 0u64)];
        while let Some((address, offset)) = pending.pop() {
            for slot in address.uses() {
                let user = slot.user().as_instruction()?;
                match (user.opcode(), user.intrinsic_name()) {
                    (Opcode::GetElementPtr, _) if !user.ty().is_vector() => {
                        pending.push((user, object.offset_after(facts, user, offset)?));
                        object.geps.push((user, offset));
                    }
                    (Opcode::BitCast | Opcode::AddrSpaceCast, _) if !user.ty().is_vector() => {
                        pending.push((user, offset))
                    }
                    (Opcode::Store, _) if user.slot(1) == slot => object.accesses.push((slot, offset)),
                    (Opcode::Load, _) => object.accesses.push((slot, offset)),
                    (_, "llvm.memcpy" | "llvm.memmove" | "llvm.memset") => object.accesses.push((slot, offset)),
                    (Opcode::ICmp, _) | (_, "llvm.lifetime.start" | "llvm.lifetime.end" | "llvm.fake.use") => {}
                    (Opcode::Store, _) if is_only_for_debuggers(user.operand(1)) => {}
                    _ => return None,
                }
            }
        }
        Some(object).filter(|_| !alloca.is_swifterror())
    }

    fn offset_after(&mut self, facts: &ModuleFacts<'_, 'c>, gep: Instruction<'c>, offset: u64) -> Option<u64> {
        let (gep, mut offset) = (gep.as_gep()?, i64::try_from(offset).ok()?);
        for step in gep.steps(facts.module) {
            match step.index.map_or(Some(1), |index| index.as_signed_integer()) {
                _ if step.scalable => return None,
                Some(count) => offset = offset.checked_add(count.checked_mul(step.bytes.try_into().ok()?)?)?,
                // An address that wraps around keeps only strides that are powers of two.
                None if gep.is_inbounds() || step.bytes.is_power_of_two() => {
                    self.stride = greatest_common_divisor(self.stride, step.bytes);
                }
                None => return None,
            }
        }
        let largest = 1i64 << (facts.module.pointer_layout(gep.ty().space()?).index_bits.min(32) - 1);
        u64::try_from(offset).ok().filter(|_| offset < largest)
    }

    fn position(&self, offset: u64) -> u64 {
        offset.checked_rem(self.stride).unwrap_or(offset)
    }

    pub fn cell_at(&self, offset: u64) -> Option<NodeId> {
        self.cells.get(&self.position(offset)).map(|cell| cell.node)
    }

    pub fn cell_nodes(&self) -> impl Iterator<Item = NodeId> {
        self.cells.values().map(|cell| cell.node)
    }

    /// The stores and the memory intrinsics that write to it.
    pub fn writers(&self) -> impl Iterator<Item = Instruction<'c>> {
        self.accesses.iter().filter_map(|&(slot, _)| {
            let user = slot.user().as_instruction()?;
            (user.opcode() == Opcode::Store || (user.as_call().is_some() && user.slot(0) == slot)).then_some(user)
        })
    }

    /// The cells that `length` bytes at `offset` may touch, each with its distance from there if they cover it.
    fn touched(&self, offset: u64, length: Option<u64>) -> Vec<(Cell, Option<u64>)> {
        let start = self.position(offset);
        let end = length.and_then(|length| start.checked_add(length));
        let wraps = self.stride != 0 && end.is_none_or(|end| end > self.stride);
        let covers_all = wraps && start == 0 && length.is_some_and(|length| length % self.stride == 0);
        let cells = self
            .cells
            .iter()
            .filter(|&(&at, cell)| wraps || (at + cell.size > start && end.is_none_or(|end| at < end)));
        let is_inside = |at: u64, cell: &Cell| {
            covers_all || (!wraps && at >= start && end.is_some_and(|end| at + cell.size <= end))
        };
        cells.map(|(&at, cell)| (*cell, is_inside(at, cell).then(|| at - start))).collect()
    }

    /// The type that a load or a store moves.
    fn moved_type(slot: Use<'c>) -> Option<Type<'c>> {
        match slot.user().operation()? {
            Opcode::Load => Some(slot.user().ty()),
            Opcode::Store => Some(slot.user().operand(0).ty()),
            _ => None,
        }
    }

    /// Makes a cell for each generic pointer in the alloca's type or in an access. Gives `None` if they cannot be followed.
    fn find_cells(&mut self, facts: &ModuleFacts<'_, 'c>, graph: &mut Graph<'c>) -> Option<()> {
        let moved = self.accesses.iter().filter_map(|&(slot, offset)| Some((Self::moved_type(slot)?, offset)));
        let mut places = BTreeMap::new();
        for (ty, offset) in moved.chain([(self.alloca.stored_type()?, 0)]).filter(|&(ty, _)| facts.leaves.count(ty) > 0)
        {
            for placed in facts.leaves.placed(ty).unwrap_or_default() {
                places.entry(self.position(offset.checked_add(placed.offset)?)).or_insert(placed.ty);
            }
        }
        let mut end = 0;
        for (&position, &ty) in &places {
            let overlaps = position < std::mem::replace(&mut end, position.checked_add(facts.module.size_of(ty)?)?);
            if overlaps || (self.stride != 0 && end > self.stride) || places.len() > MOST_CELLS {
                return None;
            }
        }
        for (position, ty) in places {
            let node = graph.add_node(self.alloca.value(), Ok(Origin::UNDEFINED));
            self.cells.insert(position, Cell { size: facts.module.size_of(ty)?, is_vector: ty.is_vector(), node });
        }
        let holds_one = self.cells.len() == 1 && self.alloca.operand(0).as_integer() == Some(1) && self.geps.is_empty();
        let is_pointer = |ty: Option<Type>| ty.is_some_and(|ty| ty.space() == Some(facts.generic.space));
        self.is_plain_slot = holds_one
            && is_pointer(self.alloca.stored_type())
            && self.accesses.iter().all(|&(slot, _)| is_pointer(Self::moved_type(slot)));
        Some(()).filter(|_| !self.cells.is_empty())
    }

    /// The cells of a load or a store that moves nothing but whole cells among them.
    fn cells_moved(&self, facts: &ModuleFacts<'_, 'c>, ty: Type<'c>, offset: u64) -> Option<Vec<NodeId>> {
        let placed = facts
            .leaves
            .placed(ty)
            .filter(|placed| !facts.leaves.has_array(ty) && placed.len() == facts.leaves.count(ty) as usize)?;
        let touched = self.touched(offset, facts.module.size_of(ty));
        let matches = touched.len() == placed.len()
            && touched.iter().zip(&placed).all(|((cell, distance), placed)| {
                *distance == Some(placed.offset)
                    && Some(cell.size) == facts.module.size_of(placed.ty)
                    && cell.is_vector == placed.ty.is_vector()
            });
        let repeats = self.stride != 0 && facts.module.size_of(ty) > Some(self.stride);
        (matches && !repeats).then(|| touched.iter().map(|(cell, _)| cell.node).collect())
    }
}

/// Adds the cells of a function to its graph, which has its signature.
pub fn read<'c>(facts: &ModuleFacts<'_, 'c>, graph: &mut Graph<'c>) {
    let mut left_out = FxHashSet::default();
    if !facts.memory.accesses.is_empty() {
        let mut trial = Graph::new(graph.function);
        read_objects(facts, &mut trial, &left_out);
        trial.finish();
        left_out = better_as_shared(facts, &trial);
    }
    read_objects(facts, graph, &left_out);
}

/// The allocas with a cell that only `SharedMemory` follows, and all that are copied to or from those.
fn better_as_shared<'c>(facts: &ModuleFacts<'_, 'c>, graph: &Graph<'c>) -> FxHashSet<Value<'c>> {
    let is_better = |object: &&StackObject<'c>| {
        let is_lost = |&(offset, _): &(u64, _)| {
            object.touched(offset, Some(1)).iter().any(|(cell, _)| graph.nodes[cell.node as usize].start.is_err())
        };
        facts.memory.cells_of(object.alloca.value()).iter().any(is_lost)
    };
    let objects: FxHashMap<Value, &StackObject> = graph.objects.iter().map(|own| (own.alloca.value(), own)).collect();
    let partners = |alloca: Value<'c>| {
        let cells = objects[&alloca].cell_nodes().flat_map(|cell| graph.successors(cell));
        cells.map(|cell| graph.nodes[cell as usize].value)
    };
    post_order(graph.objects.iter().filter(is_better).map(|own| own.alloca.value()), partners).into_iter().collect()
}

fn read_objects<'c>(facts: &ModuleFacts<'_, 'c>, graph: &mut Graph<'c>, left_out: &FxHashSet<Value<'c>>) {
    let is_wanted = |alloca: &Instruction<'c>| alloca.opcode() == Opcode::Alloca && !left_out.contains(&alloca.value());
    let allocas = graph.function.instructions().filter(is_wanted);
    let traced = allocas.filter_map(|alloca| StackObject::trace(facts, alloca));
    let objects: Vec<_> = traced.filter_map(|mut object| object.find_cells(facts, graph).map(|()| object)).collect();
    let places: FxHashMap<Use, (&StackObject, u64)> = objects
        .iter()
        .flat_map(|object| object.accesses.iter().map(move |&(slot, offset)| (slot, (object, offset))))
        .collect();
    for object in &objects {
        for &(slot, offset) in &object.accesses {
            match slot.user().as_call() {
                Some(call) => read_block_access(graph, call, slot, &places),
                None => read_access(facts, graph, object, slot, offset),
            }
        }
    }
    graph.objects = objects;
}

fn read_access<'c>(
    facts: &ModuleFacts<'_, 'c>,
    graph: &mut Graph<'c>,
    object: &StackObject<'c>,
    slot: Use<'c>,
    offset: u64,
) {
    let (Some(user), Some(ty)) = (slot.user().as_instruction(), StackObject::moved_type(slot)) else { return };
    let is_plain = !user.is_volatile() && user.atomic_type().is_none();
    match object.cells_moved(facts, ty, offset).filter(|cells| is_plain && !cells.is_empty()) {
        Some(cells) => {
            cells.iter().for_each(|&cell| graph.node(cell).needs_same_layout |= ty.is_aggregate());
            graph.cells.insert(user, cells);
        }
        None => object
            .touched(offset, facts.module.size_of(ty))
            .iter()
            .for_each(|(cell, _)| graph.node(cell.node).start = Err(SHARED)),
    }
}

/// For one of the addresses of a `memset`, a `memcpy` or a `memmove`.
fn read_block_access<'c>(
    graph: &mut Graph<'c>,
    call: Call<'c>,
    slot: Use<'c>,
    places: &FxHashMap<Use<'c>, (&StackObject<'c>, u64)>,
) {
    let ((object, offset), length) = (places[&slot], call.operand(2).as_integer());
    let is_memset = call.intrinsic_name() == "llvm.memset";
    let other = places
        .get(&call.slot(u32::from(call.slot(0) == slot)))
        .filter(|(other, _)| other.stride == 0 && object.stride == 0);
    for (cell, distance) in object.touched(offset, length) {
        let distance = distance.filter(|_| !call.is_volatile());
        let partner = other.zip(distance).and_then(|(&(other, start), distance)| other.cells.get(&(start + distance)));
        match partner.filter(|partner| (partner.size, partner.is_vector) == (cell.size, cell.is_vector)) {
            // The call's other address adds the edge back, so the two get the same type.
            Some(partner) => graph.add_edge(cell.node, partner.node),
            None if is_memset && distance.is_some() && call.operand(1).as_integer() == Some(0) => {
                let node = graph.node(cell.node);
                (node.start, node.needs_plain_null) = (node.start.and(Ok(Origin::NULL)), true);
            }
            None => graph.node(cell.node).start = Err(SHARED),
        }
    }
}
