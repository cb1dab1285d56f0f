//! The logical form: the integer only selects a memory, and each possible memory has a pointer of its own, a *twin*.
//!
//! ```text
//! %p = select %c, cast %local, cast %global        %p        = select %c, LOCAL, GLOBAL
//! %q = getelementptr %p, 4                         %p.local  = select %c, %local, null
//!                                                  %p.global = select %c, null, %global
//!                                                  %q.local  = getelementptr %p.local, 4      and so on
//! ```
//!
//! A twin that is not selected means nothing. Null selects global memory, and a twin that does not exist is null. A stack
//! object that holds generic pointers has twins too, with its own layout.

use super::form::{Form, choose, number};
use super::memories::Memory;
use super::plan::Setting;
use crate::analysis::generic::{Graph, SpaceSet, StackObject};
use crate::analysis::{Flow, flow_of};
use crate::llvm::{Arithmetic, Builder, Instruction, Opcode, Type, Value, ValueKind};
use crate::rewrite::redeclare;
use crate::targets::tags::TAG_BITS;
use rustc_hash::FxHashMap;

pub struct Twins<'a, 'c> {
    setting: Setting<'a, 'c>,
    graph: &'a Graph<'c>,
    twins: FxHashMap<(Value<'c>, u32), Value<'c>>,
    /// For each address in a stack object, the same address in that object's twin.
    slots: FxHashMap<(Value<'c>, u32), Value<'c>>,
}

/// The memories in which a pointer has a twin. An offset from null is one from the global null.
pub fn with_twins(setting: Setting, set: SpaceSet) -> std::vec::IntoIter<Memory> {
    let set = if set.has(SpaceSet::NUMBER) { set | setting.memories.global().bit } else { set };
    setting.memories.within(set).collect::<Vec<_>>().into_iter()
}

pub fn twin_type<'c>(setting: Setting<'_, 'c>, ty: Type<'c>, memory: Memory) -> Type<'c> {
    setting.spaces.leaves().narrowed(ty, &mut std::iter::repeat(memory.space))
}

impl<'a, 'c> Twins<'a, 'c> {
    /// `given` has those of the parameters, and of the results of calls.
    pub fn make(setting: Setting<'a, 'c>, graph: &'a Graph<'c>, given: FxHashMap<(Value<'c>, u32), Value<'c>>) -> Self {
        let mut made = Self { setting, graph, twins: given, slots: FxHashMap::default() };
        graph.objects.iter().for_each(|object| made.copy_object(object));
        let mut copies = Vec::new();
        for &user in graph.users.iter().filter(|user| setting.holds_generic(user.ty())) {
            for memory in with_twins(setting, made.set_of(user.value())) {
                let (builder, ty) = (Builder::before(user), twin_type(setting, user.ty(), memory));
                let twin = if user.opcode() == Opcode::AddrSpaceCast {
                    builder.cast(user.operand(0), ty)
                } else if graph.carriers.contains(&user) || graph.cells.contains_key(&user) {
                    let copy = builder.retyped_copy(user, ty, &memory.suffix());
                    copies.push((copy, memory));
                    copy.value()
                } else {
                    continue;
                };
                made.twins.insert((user.value(), memory.space), twin);
            }
        }
        copies.into_iter().for_each(|(copy, memory)| made.connect(copy, memory));
        graph.objects.iter().for_each(|object| made.copy_writes(object));
        made
    }

    fn set_of(&self, value: Value<'c>) -> SpaceSet {
        self.setting.spaces.of(self.graph.function, value)
    }

    pub fn of(&self, value: Value<'c>, memory: Memory) -> Value<'c> {
        self.twins
            .get(&(value, memory.space))
            .copied()
            .unwrap_or_else(|| twin_type(self.setting, value.ty(), memory).null())
    }

    /// Makes a copy of an instruction work on twins.
    fn connect(&self, copy: Instruction<'c>, memory: Memory) {
        if copy.opcode() == Opcode::Load {
            return self.redirect(copy, 0, copy.ty(), memory);
        }
        let holders = copy.slots().filter(|slot| self.setting.holds_generic(slot.get().ty()));
        holders.for_each(|slot| slot.set(self.of(slot.get(), memory)));
        let Some(call) = copy.as_call() else { return };
        if let Some(mask) =
            (flow_of(copy.value()) == Flow::Adjusted).then(|| call.operand(1).as_signed_integer()).flatten()
        {
            let bits = self.setting.memories.generic.target.pointer_layout(memory.space).index_bits;
            call.slot(1)
                .set(call.operand(1).ty().with_scalar(copy.ty().context().integer_type(bits)).integer(mask.into()));
        }
        redeclare(self.setting.memories.generic.target.module(), call);
    }

    /// Makes a copy of an access go to the twin of its stack object, where it moves a value of type `ty`.
    fn redirect(&self, copy: Instruction<'c>, address: u32, ty: Type<'c>, memory: Memory) {
        let slot = self.slots[&(copy.operand(address), memory.space)];
        copy.slot(address).set(Builder::before(copy).cast(slot, slot.ty().pointing_to(ty)));
        // What these said was about the generic pointer.
        let claims = copy.attachments().into_iter().map(|attachment| attachment.kind).filter(|&kind| kind != 0);
        claims.for_each(|kind| copy.set_attachment(kind, None));
    }

    fn memories_of(&self, object: &StackObject<'c>) -> std::vec::IntoIter<Memory> {
        let sets = object
            .cell_nodes()
            .filter(|&node| !self.graph.is_idle_cell(node))
            .map(|node| self.setting.spaces.of_node(self.graph.function, node));
        with_twins(self.setting, sets.fold(SpaceSet::default(), |all, set| all | set))
    }

    fn copy_object(&mut self, object: &StackObject<'c>) {
        let (generic, leaves) = (self.setting.memories.generic, self.setting.spaces.leaves());
        let (own_space, is_typed) =
            (object.alloca.ty().space().expect("an alloca is a pointer"), !object.alloca.ty().subtypes().is_empty());
        for memory in self.memories_of(object) {
            let keeps_layout = object.is_plain_slot || generic.has_same_layout(memory.space);
            let mut pending = vec![object.alloca];
            while let Some(address) = pending.pop() {
                let (builder, ty) = (Builder::before(address), address.ty().in_space(own_space));
                let base = address.operands().next().and_then(|base| self.slots.get(&(base, memory.space)).copied());
                let twin = match (address.stored_type(), base) {
                    (None, Some(base)) => builder.cast(base, ty),
                    (stored, _) => {
                        let copy = builder.retyped_copy(address, ty, &memory.suffix());
                        base.into_iter().for_each(|base| copy.slot(0).set(base));
                        let stored = stored.filter(|&stored| keeps_layout && !is_typed && !leaves.is_too_large(stored));
                        stored
                            .into_iter()
                            .for_each(|stored| copy.set_stored_type(twin_type(self.setting, stored, memory)));
                        copy.value()
                    }
                };
                self.slots.insert((address.value(), memory.space), twin);
                let users = address.uses().filter_map(|slot| slot.user().as_instruction());
                pending.extend(
                    users.filter(|user| matches!(flow_of(user.value()), Flow::Gep | Flow::BitCast | Flow::SpaceCast)),
                );
            }
        }
    }

    /// Repeats each store, `memset` and `memcpy` that reaches the object's pointers in its twins.
    fn copy_writes(&self, object: &StackObject<'c>) {
        for (user, memory) in
            object.writers().flat_map(|user| self.memories_of(object).map(move |memory| (user, memory)))
        {
            let twin_of = |index| self.slots.get(&(user.operand(index), memory.space)).copied();
            let copy = || Builder::before(user).retyped_copy(user, user.ty(), "");
            if self.graph.cells.contains_key(&user) {
                let (copy, value) = (copy(), self.of(user.operand(0), memory));
                copy.slot(0).set(value);
                self.redirect(copy, 1, value.ty(), memory);
            } else if let Some(call) = user.as_call() {
                let count = if call.intrinsic_name() == "llvm.memset" { 1 } else { 2 };
                let Some(twins) = (0..count).map(twin_of).collect::<Option<Vec<_>>>() else { continue };
                let copy = copy().as_call().expect("the copy of a call is one");
                (0..).zip(twins).for_each(|(index, twin)| copy.slot(index).set(twin));
                redeclare(self.setting.memories.generic.target.module(), copy);
            }
        }
    }

    /// The memories that two pointers can both select.
    fn shared(&self, pointers: [Value<'c>; 2]) -> Vec<Memory> {
        let global = self.setting.memories.global();
        let [first, second] = pointers.map(|pointer| self.set_of(pointer));
        let selects =
            |set: SpaceSet, memory: Memory| set.has(memory.bit) || (memory == global && set.has(SpaceSet::NULL));
        self.setting.memories.all().filter(|&memory| selects(first, memory) && selects(second, memory)).collect()
    }
}

impl<'c> Form<'c> for Twins<'_, 'c> {
    fn number_for(&self, _: Builder<'c>, _: Value<'c>, memory: Memory, ty: Type<'c>) -> Value<'c> {
        ty.integer(memory.tag.into())
    }

    fn tag(&self, builder: Builder<'c>, generic: Value<'c>) -> Value<'c> {
        number(self.setting.memories, builder, generic)
    }

    fn pointer_in(&self, _: Builder<'c>, generic: Value<'c>, memory: Memory) -> Value<'c> {
        self.of(generic, memory)
    }

    fn is_null(&self, builder: Builder<'c>, generic: Value<'c>) -> Value<'c> {
        let (selects_global, twin) =
            (builder.equality(generic, generic.ty().null(), true), self.of(generic, self.setting.memories.global()));
        if twin.kind() == ValueKind::Null {
            return selects_global;
        }
        builder.select(selects_global, builder.equality(twin, twin.ty().null(), true), selects_global.ty().null())
    }

    fn offset(&self, gep: Instruction<'c>) -> Value<'c> {
        let builder = Builder::before(gep);
        builder.cast(builder.spread(gep.operand(0), gep.ty()), gep.ty())
    }

    fn mask(&self, call: Instruction<'c>) -> Value<'c> {
        call.operand(0)
    }

    /// Pointers into different memories compare as their selectors do.
    fn compare(&self, comparison: Instruction<'c>) -> Option<Value<'c>> {
        let (builder, pointers) = (Builder::before(comparison), [0, 1].map(|index| comparison.operand(index)));
        comparison.drop_flags();
        let on = |sides: [Value<'c>; 2]| {
            let copy = builder.retyped_copy(comparison, comparison.ty(), "");
            (0..).zip(sides).for_each(|(index, side)| copy.slot(index).set(side));
            copy.value()
        };
        let has_twin =
            |memory: &Memory| pointers.iter().any(|&pointer| self.of(pointer, *memory).kind() != ValueKind::Null);
        let shared = Some(self.shared(pointers)).filter(|shared| shared.iter().any(has_twin))?;
        let answers: Vec<_> =
            shared.into_iter().map(|memory| (memory, on(pointers.map(|pointer| self.of(pointer, memory))))).collect();
        let within = choose(builder, self.tag(builder, pointers[0]), &answers);
        Some(builder.select(builder.equality(pointers[0], pointers[1], true), within, on(pointers)))
    }

    fn subtract(&self, difference: Instruction<'c>) -> Option<Value<'c>> {
        let (builder, pointers) =
            (Builder::before(difference), [0, 1].map(|index| difference.operand(index).operand(0)));
        let within = |memory| {
            let [first, second] = pointers.map(|pointer| builder.cast(self.of(pointer, memory), difference.ty()));
            (memory, builder.arithmetic(Arithmetic::Sub, first, second))
        };
        let answers: Vec<_> = self.shared(pointers).into_iter().map(within).collect();
        // Two memories lie far apart.
        let (ty, selectors) = (difference.ty(), pointers.map(|pointer| self.tag(builder, pointer)));
        let [first, second] = selectors.map(|selector| builder.cast(selector, ty));
        let step = ty.integer(1 << ty.scalar_bits()?.min(64).saturating_sub(TAG_BITS + 1));
        let apart = builder.arithmetic(Arithmetic::Mul, builder.arithmetic(Arithmetic::Sub, first, second), step);
        let is_same = builder.equality(selectors[0], selectors[1], true);
        Some(if answers.is_empty() {
            apart
        } else {
            builder.select(is_same, choose(builder, selectors[0], &answers), apart)
        })
    }
}
