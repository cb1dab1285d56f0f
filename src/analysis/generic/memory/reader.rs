//! Notes how a module hands addresses on, and what it does through them.

use super::super::{Leaves, Origin};
use super::objects::{Field, Layouts};
use super::pointees::{Action, ESCAPE, Holder, Pointees, Step, UNKNOWN};
use crate::analysis::offsets::greatest_common_divisor;
use crate::analysis::{Flow, TakenAddresses, behind_casts, direct_calls, flow_of, known_callee, trail, whole_accesses};
use crate::graph::post_order;
use crate::llvm::{Call, Function, Gep, Instruction, Module, Opcode, Place};
use crate::llvm::{Use, Value, ValueKind};
use crate::targets::{Generic, kernels};
use rustc_hash::{FxHashMap, FxHashSet};

/// A whole object, however large.
const ALL: Field = Field { offset: 0, size: u64::MAX };

pub(super) struct Reader<'a, 'c> {
    pub module: &'a Module<'c>,
    pub generic: Generic<'a, 'c>,
    leaves: &'a Leaves<'a, 'c>,
    pub layouts: Layouts<'a, 'c>,
    pub word: u64,
    pub found: Pointees<'c>,
    /// By a value, and the offset of a pointer in it.
    pub holders: FxHashMap<(Value<'c>, u64), Holder>,
    results: FxHashMap<(Function<'c>, u64), Holder>,
    /// The functions whose every call is read here.
    pub closed: FxHashSet<Function<'c>>,
    escaped_constants: FxHashSet<Value<'c>>,
}

/// Gives `None` for a module that loads generic pointers from nothing but plain variables.
pub fn read<'c>(generic: Generic<'_, 'c>, leaves: &Leaves<'_, 'c>) -> Option<Pointees<'c>> {
    let module = generic.target.module();
    let word = u64::from(module.pointer_layout(generic.space).bits / 8);
    let mut is_plain_slot = FxHashMap::default();
    let mut loads = module.instructions().filter(|load| load.opcode() == Opcode::Load);
    let is_worthwhile = loads.any(|load| {
        let slot = behind_casts(load.operand(0));
        (leaves.count(load.ty()) > 0 || becomes_generic(generic, load))
            && !*is_plain_slot.entry(slot).or_insert_with(|| whole_accesses(slot).is_some())
    });
    if !is_worthwhile || word == 0 {
        return None;
    }

    let (kernels, mut taken) = (kernels(module), TakenAddresses::with_used_lists());
    let is_closed = |function: &Function<'c>| {
        !kernels.contains(function)
            && taken.sees_all_callers_of(*function)
            && direct_calls(*function).all(is_plain_call)
    };
    let (closed, layouts) = (module.definitions().filter(is_closed).collect(), Layouts::new(module, word));
    let (holders, results, escaped_constants) = Default::default();
    let found = Pointees::new();
    let mut reader =
        Reader { module, generic, leaves, layouts, word, found, holders, results, closed, escaped_constants };
    reader.read_symbols();
    for function in module.definitions() {
        reader.add_objects_of(function, kernels.contains(&function) && direct_calls(function).next().is_none());
    }
    module.instructions().for_each(|instruction| reader.read_instruction(instruction));
    Some(reader.found)
}

/// Whether it is a load of an integer that is made a generic pointer, at once or after an offset. The optimizer leaves
/// that of the copy of a small struct.
fn becomes_generic(generic: Generic, load: Instruction) -> bool {
    const MOST_STEPS: usize = 64;
    let is_cast = |user: &Value| user.operation() == Some(Opcode::IntToPtr) && user.ty().space() == Some(generic.space);
    let hands_on = |user: &Value| matches!(user.operation(), Some(Opcode::Add | Opcode::Phi | Opcode::Select));
    let is_word = load.ty().scalar_bits() == Some(generic.target.pointer_layout(generic.space).bits);
    let mut users: Vec<Value> =
        load.uses().map(Use::user).take(if is_word && !load.ty().is_vector() { MOST_STEPS } else { 0 }).collect();
    for position in 0..MOST_STEPS {
        let later = users.get(position).filter(|user| hands_on(user)).into_iter().flat_map(|user| user.uses());
        let later: Vec<Value> = later.map(Use::user).take(MOST_STEPS).collect();
        users.extend(later);
        if position >= users.len() || is_cast(&users[position]) {
            return position < users.len();
        }
    }
    false
}

fn is_plain(access: Instruction) -> bool {
    !access.is_volatile() && access.atomic_type().is_none()
}

/// Whether a call hands its arguments to the parameters, and to nothing else.
fn is_plain_call(call: Call) -> bool {
    let Some(callee) = known_callee(call) else { return false };
    let other_operands = if call.opcode() == Opcode::Call { 1 } else { 3 };
    let agrees = |index| {
        let [here, there] = [call.attributes(), callee.attributes()].map(|own| own.parameter_type(index, "byval"));
        here.is_none() || here == there
    };
    call.opcode() != Opcode::CallBr
        && call.operand_count() == call.argument_count() + other_operands
        && !call.signature().is_variadic()
        && !callee.attributes().has(Place::FUNCTION, "naked")
        && (0..call.argument_count() as usize).all(agrees)
}

impl<'c> Reader<'_, 'c> {
    /// That of the pointer at `offset` in a value.
    pub(super) fn holder(&mut self, value: Value<'c>, offset: u64) -> Holder {
        if let Some(&known) = self.holders.get(&(value, offset)) {
            return known;
        }
        let holder = self.found.add_holder();
        self.holders.insert((value, offset), holder);
        if value.is_constant() || value.kind() == ValueKind::InlineAsm {
            self.read_constant(self.pointer_at(value, offset).unwrap_or(value), holder);
        }
        holder
    }

    fn read_constant(&mut self, constant: Value<'c>, mut holder: Holder) {
        let is_address = |flow| matches!(flow, Flow::Gep | Flow::BitCast | Flow::SpaceCast);
        let mut steps: Vec<Value> = trail(constant, is_address).collect();
        let start = steps.pop().unwrap_or(constant);
        for gep in steps.into_iter().filter_map(Value::as_gep) {
            let base = self.found.add_holder();
            self.read_offset(gep, base, holder);
            holder = base;
        }
        match self.holders.get(&(start, 0)).copied().filter(|&table| start.is_global() && table != holder) {
            Some(table) => self.found.flow(table, holder),
            None if matches!(start.kind(), ValueKind::Undef | ValueKind::Poison) => {}
            None => {
                self.found.flow(UNKNOWN, holder);
                self.escape_constant(start);
            }
        }
    }

    fn read_offset(&mut self, gep: Gep<'c>, base: Holder, result: Holder) {
        let mut sum = Step { bytes: 0, stride: 0, is_inbounds: gep.is_inbounds() };
        gep.operands().skip(1).filter(|index| index.is_constant()).for_each(|index| self.escape_constant(index));
        for step in gep.steps(self.module) {
            let count = step.index.map_or(Some(1), Value::as_signed_integer).filter(|_| !step.scalable);
            let bytes = count.and_then(|count| count.checked_mul(step.bytes.try_into().ok()?));
            // A narrow pointer would cut a larger number short.
            match bytes.and_then(|bytes| i32::try_from(bytes).ok()) {
                Some(bytes) => sum.bytes += i64::from(bytes),
                None => sum.stride = greatest_common_divisor(sum.stride, step.bytes),
            }
        }
        self.found.offset(base, result, sum);
    }

    /// Each pointer in a value, by its offset. `None` stands for a value that is not followed.
    fn holders_of(&mut self, value: Value<'c>) -> Option<Vec<(Field, Holder)>> {
        if value.is_constant() && value.ty().space().is_none() {
            self.escape_constant(value);
        }
        let fields = self.layouts.pointers_in(value.ty())?;
        Some(fields.iter().map(|&field| (field, self.holder(value, field.offset))).collect())
    }

    pub(super) fn escape(&mut self, value: Value<'c>) {
        match value.is_constant() {
            true => self.escape_constant(value),
            false => self.holders_of(value).into_iter().flatten().for_each(|(_, own)| self.found.flow(own, ESCAPE)),
        }
    }

    fn escape_constant(&mut self, constant: Value<'c>) {
        let is_new = |part: &Value<'c>| {
            !self.escaped_constants.contains(part) && (part.is_global() || part.parts().next().is_some())
        };
        for part in post_order(Some(constant).filter(is_new), |whole| whole.parts().filter(is_new)) {
            self.escaped_constants.insert(part);
            if let Some(&table) = self.holders.get(&(part, 0)).filter(|_| part.is_global()) {
                self.found.flow(table, ESCAPE);
            }
        }
    }

    /// For a value that comes from what is not followed.
    pub(super) fn fill(&mut self, value: Value<'c>) {
        self.holders_of(value).into_iter().flatten().for_each(|(_, own)| self.found.flow(UNKNOWN, own));
    }

    /// Makes the pointers of `from` flow to the holders that `at` gives for their offsets.
    fn send(&mut self, from: Value<'c>, at: impl Fn(&mut Self, u64) -> Option<Holder>) {
        for (field, own) in self.holders_of(from).into_iter().flatten() {
            at(self, field.offset).into_iter().for_each(|to| self.found.flow(own, to));
        }
    }

    fn flow(&mut self, from: Value<'c>, to: Value<'c>) {
        self.send(from, |reader, offset| Some(reader.holder(to, offset)));
    }

    fn result_of(&mut self, function: Function<'c>, offset: u64) -> Holder {
        *self.results.entry((function, offset)).or_insert_with(|| self.found.add_holder())
    }

    fn read_instruction(&mut self, user: Instruction<'c>) {
        if self.follow(user).is_none() {
            user.operands().for_each(|operand| self.escape(operand));
            self.fill(user.value());
        }
    }

    /// Gives `None` for an instruction of which nothing is known.
    fn follow(&mut self, user: Instruction<'c>) -> Option<()> {
        let value = user.value();
        self.layouts.pointers_in(value.ty())?;
        match (user.opcode(), flow_of(value)) {
            (Opcode::Alloca, _) => {}
            (Opcode::ICmp, _) => user.operands().for_each(|side| self.send(side, |_, _| None)),
            (Opcode::Load, _) => self.read_load(user),
            (Opcode::Store, _) => self.read_store(user)?,
            (Opcode::Ret, _) if self.closed.contains(&user.function()) => {
                let function = user.function();
                user.operands().for_each(|own| self.send(own, |reader, at| Some(reader.result_of(function, at))));
            }
            (_, Flow::Gep) => {
                let (base, result) = (self.holder(user.operand(0), 0), self.holder(value, 0));
                self.read_offset(value.as_gep()?, base, result);
            }
            (_, Flow::BitCast | Flow::SpaceCast | Flow::Freeze) if !user.operand(0).ty().is_vector() => {
                self.flow(user.operand(0), value);
            }
            (_, Flow::Merge(inputs)) => inputs.for_each(|index| self.flow(user.operand(index), value)),
            (_, Flow::Fields) => self.read_fields(user)?,
            _ => self.read_call(user.as_call()?)?,
        }
        Some(())
    }

    fn read_fields(&mut self, user: Instruction<'c>) -> Option<()> {
        let (whole, value, mut start) = (user.operand(0), user.value(), 0);
        self.layouts.pointers_in(whole.ty())?;
        let field = user.field_path().iter().fold(whole.ty(), |ty, &index| {
            start += self.module.offset_in(ty, index);
            ty.subtypes()[if ty.is_struct() { index as usize } else { 0 }]
        });
        let inside = start..start + self.module.size_of(field)?;
        if user.opcode() == Opcode::ExtractValue {
            self.send(whole, |reader, at| inside.contains(&at).then(|| reader.holder(value, at - start)));
        } else {
            self.send(whole, |reader, at| (!inside.contains(&at)).then(|| reader.holder(value, at)));
            self.send(user.operand(1), |reader, at| Some(reader.holder(value, start + at)));
        }
        Some(())
    }

    /// The store that is all that becomes of a load of numbers. The two are a copy.
    fn store_of(&mut self, load: Value<'c>) -> Option<Instruction<'c>> {
        let load = load.as_instruction().filter(|&load| load.opcode() == Opcode::Load && is_plain(load))?;
        let store = load.uses().next().filter(|_| !load.has_more_uses_than(1))?.user().as_instruction()?;
        let is_whole = Some(load.ty().primitive_bits()) == self.module.size_of(load.ty()).map(|size| 8 * size);
        let has_numbers = is_whole && !load.ty().scalar().is_float() && self.layouts.pointers_in(load.ty())?.is_empty();
        Some(store).filter(|&store| store.opcode() == Opcode::Store && is_plain(store) && has_numbers)
    }

    fn read_load(&mut self, load: Instruction<'c>) {
        let address = self.holder(load.operand(0), 0);
        if is_plain(load) && becomes_generic(self.generic, load) {
            let port = self.found.access(address, Field { offset: 0, size: self.word }, Action::Load(ESCAPE));
            self.found.other_ports.push((port, None));
            self.found.leaf_ports.push((load, vec![vec![port]]));
        } else if self.store_of(load.value()).is_none() {
            self.read_moved(load, load.value(), address, Action::Load, Action::Read);
        }
    }

    fn read_store(&mut self, store: Instruction<'c>) -> Option<()> {
        let (stored, address) = (store.operand(0), self.holder(store.operand(1), 0));
        let size = self.module.size_of(stored.ty())?;
        if self.store_of(stored) == Some(store) {
            let source = self.holder(stored.operand(0), 0);
            self.found.copy(source, address, size);
        } else if stored.as_integer() == Some(0) && stored.ty().primitive_bits() == 8 * size && is_plain(store) {
            self.found.access(address, Field { offset: 0, size }, Action::Clear);
        } else {
            self.layouts.pointers_in(stored.ty())?;
            self.read_moved(store, stored, address, Action::Store, Action::Write);
        }
        Some(())
    }

    /// Gives each pointer in `moved` a port with `action`, and the bytes between them one with `rest`.
    fn read_moved(
        &mut self,
        user: Instruction<'c>,
        moved: Value<'c>,
        at: Holder,
        action: fn(Holder) -> Action,
        rest: Action,
    ) {
        let (ty, mut end) = (moved.ty(), 0);
        let placed = self.leaves.placed(ty).filter(|_| is_plain(user)).unwrap_or_default();
        let mut leaves = vec![Vec::new(); if placed.is_empty() { 0 } else { self.leaves.count(ty) as usize }];
        for (field, holder) in self.holders_of(moved).into_iter().flatten() {
            if end < field.offset {
                self.found.access(at, Field { offset: end, size: field.offset - end }, rest);
            }
            end = field.offset + field.size;
            let port = self.found.access(at, field, action(holder));
            match placed.binary_search_by_key(&field.offset, |placed| placed.offset) {
                Ok(position) => leaves[placed[position].leaf as usize].push(port),
                Err(_) => {
                    let space = ty.space().filter(|&space| is_plain(user) && self.generic.has_same_number(space));
                    self.found.other_ports.push((port, space.map(Origin::of_host)));
                }
            }
        }
        let size = self.module.size_of(ty).unwrap_or(ALL.size);
        if end < size {
            self.found.access(at, Field { offset: end, size: size - end }, rest);
        }
        self.found.leaf_ports.extend((!leaves.is_empty()).then_some((user, leaves)));
    }

    fn read_call(&mut self, call: Call<'c>) -> Option<()> {
        match call.intrinsic_name().trim_start_matches("llvm.") {
            "lifetime.start" | "lifetime.end" | "fake.use" => return Some(()),
            "memcpy" | "memcpy.inline" | "memmove" | "memset" | "memset.inline" => return self.read_block_access(call),
            _ => {}
        }
        let callee = known_callee(call).filter(|_| is_plain_call(call))?;
        let is_closed = self.closed.contains(&callee);
        for (index, (argument, parameter)) in call.arguments().zip(callee.arguments()).enumerate() {
            let Some(copied) = callee.attributes().parameter_type(index, "byval") else {
                self.flow(argument, parameter);
                continue;
            };
            let (from, to) = (self.holder(argument, 0), self.holder(parameter, 0));
            let size = self.module.size_of(copied).unwrap_or(ALL.size);
            match is_closed {
                true => self.found.copy(from, to, size),
                false => _ = self.found.access(from, Field { offset: 0, size }, Action::Read),
            }
        }
        for (field, own) in self.holders_of(call.value())? {
            let result = if is_closed { self.result_of(callee, field.offset) } else { UNKNOWN };
            self.found.flow(result, own);
        }
        Some(())
    }

    fn read_block_access(&mut self, call: Call<'c>) -> Option<()> {
        call.arguments().filter(|own| own.ty().space().is_none()).for_each(|number| self.escape(number));
        let (to, size) =
            (self.holder(call.operand(0), 0), call.operand(2).as_integer().filter(|_| !call.is_volatile()));
        let from = call.operand(1).ty().space().map(|_| self.holder(call.operand(1), 0));
        let field = size.map_or(ALL, |size| Field { offset: 0, size });
        match (from, size) {
            (Some(from), Some(size)) => self.found.copy(from, to, size),
            (None, Some(_)) if call.operand(1).as_integer() == Some(0) => {
                _ = self.found.access(to, field, Action::Clear)
            }
            _ => {
                self.found.access(to, field, Action::Write);
                from.into_iter().for_each(|from| _ = self.found.access(from, field, Action::Read));
            }
        }
        Some(())
    }
}
