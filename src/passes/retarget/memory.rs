//! Memory keeps its layout, on which the host and folded offsets rely.
//!
//! On the way from `spir64` to AMDGPU a local pointer shrinks to 32 bits, and its null turns to all ones. A generic
//! pointer there has the old form, so it is what memory, structs and integers hold. The same goes for NVPTX, where only
//! the null changes:
//!
//! ```text
//! store ptr addrspace(3) %p, ptr addrspace(1) %field    =>    %held = addrspacecast ptr addrspace(3) %p to ptr
//!                                                             store ptr %held, ptr addrspace(1) %field
//! ```
//!
//! Where no pointer has the old form, only a stack slot that is loaded and stored whole may hold one.

use super::held_pointers::HeldPointers;
use super::route::{Route, refusal};
use crate::Error;
use crate::analysis::behind_casts;
use crate::analysis::whole_accesses;
use crate::cache::Memo;
use crate::graph::{Reach, post_order};
use crate::llvm::{
    AttributeList, Attributes, Call, Global, Instruction, Module, Opcode, Outline, Type, Value, ValueKind,
};
use crate::rewrite::{Survey, TypeMap};
use rustc_hash::{FxHashMap, FxHashSet};

/// What becomes of a type in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Same,
    /// A pointer, or a vector of them, that is held as a generic one.
    Held,
    /// An aggregate with such a pointer in it.
    HeldInside,
    /// Its size, an offset in it or its null changes.
    Changed,
}

const CHANGES_IN_MEMORY: &str = "has a type whose size, offsets or null would change in memory. Keep an integer of fixed width or an \
    index there, or compile the source for the new target";
const TIED_TO_WIDTH: &str = "relies on the bits of a pointer, which would change. Use a generic pointer for that, or \
    compile the source for the new target";

pub struct Memory<'a, 'm, 'c> {
    module: &'a Module<'c>,
    route: &'a Route<'a, 'c>,
    types: &'a mut TypeMap<'m, 'c>,
    fates: Memo<Type<'c>, Fate>,
    checked_lists: Memo<AttributeList<'c>, bool>,
    plain_slots: FxHashSet<Value<'c>>,
    held_pointers: HeldPointers<'c>,
}

impl<'a, 'm, 'c> Memory<'a, 'm, 'c> {
    pub fn new(module: &'a Module<'c>, route: &'a Route<'a, 'c>, types: &'a mut TypeMap<'m, 'c>) -> Self {
        Self {
            module,
            route,
            types,
            fates: Memo::EMPTY,
            checked_lists: Memo::EMPTY,
            plain_slots: FxHashSet::default(),
            held_pointers: HeldPointers::default(),
        }
    }

    pub fn into_held_pointers(self) -> HeldPointers<'c> {
        self.held_pointers
    }

    #[inline]
    fn fate(&mut self, ty: Type<'c>) -> Fate {
        self.fates.get(ty).unwrap_or_else(|| self.find_fate(ty))
    }

    fn find_fate(&mut self, root: Type<'c>) -> Fate {
        let (before, after) = (self.route.old.module(), self.route.new.module());
        for old in post_order([root], |ty| ty.parts().filter(|&part| self.fates.get(part).is_none())) {
            let new = self.types.get(old);
            let (held, size) = (self.types.held(new), before.size_of(old));
            let moves_field = |field| before.offset_in(old, field) != after.offset_in(new, field);
            let changes_null =
                |(from, to)| self.route.old.null_is_all_ones(from) != self.route.new.null_is_all_ones(to);
            let has_part = |fate| old.parts().any(|part| self.fates.get(part) == Some(fate));
            let is_changed = size != after.size_of(held)
                || has_part(Fate::Changed)
                || (old.is_struct() && size.is_some() && (0..old.subtypes().len() as u32).any(moves_field))
                || old.scalar_space().zip(held.scalar_space()).is_some_and(changes_null);
            let fate = if is_changed {
                Fate::Changed
            } else if held != new {
                Fate::Held
            } else if has_part(Fate::HeldInside) || has_part(Fate::Held) {
                Fate::HeldInside
            } else {
                Fate::Same
            };
            self.fates.insert(old, fate);
        }
        self.fates.get(root).expect("the root comes last")
    }

    fn refuse(&self, value: Value<'c>, reason: &str) -> Result<(), Error> {
        Err(refusal(self.module, value, reason))
    }

    pub fn check_globals(&mut self, survey: &Survey<'c>) -> Result<(), Error> {
        for variable in self.module.variables().filter(|variable| !variable.is_reserved()) {
            self.check_variable(variable)?;
        }
        for alias in self.module.aliases() {
            if self.fate(alias.value_type()) == Fate::Held {
                self.held_pointers.stored_types.push(alias.value());
            }
        }
        for function in self.module.functions() {
            self.check_attributes(function.value(), function.attributes())?;
        }
        survey.constants.iter().for_each(|&constant| self.note_if_shortened(constant));
        let problems = survey
            .constants
            .iter()
            .filter_map(|&constant| Some((constant, self.constant_problem(constant)?)))
            .collect();
        match first_use(self.module, &problems) {
            Some((user, reason)) => self.refuse(user, reason),
            None => Ok(()),
        }
    }

    fn check_variable(&mut self, variable: Global<'c>) -> Result<(), Error> {
        let (value, ty) = (variable.value(), variable.value_type());
        match self.fate(ty) {
            Fate::Same | Fate::HeldInside => {}
            Fate::Held => self.held_pointers.stored_types.push(value),
            Fate::Changed => return self.refuse(value, CHANGES_IN_MEMORY),
        }
        if self.fate(value.ty()) != Fate::Same
            && value.has_attachment(self.module.context().metadata_kind("absolute_symbol"))
        {
            return self.refuse(value, "has an `!absolute_symbol` range of the old target. Drop that first");
        }
        // Its accesses may count on what the old layout gave it unasked.
        let (before, after) = (self.route.old.module(), self.route.new.module());
        if before.size_of(ty).is_some() && after.alignment_of(self.types.get(ty)) < before.alignment_of(ty) {
            self.held_pointers.alignments.push((value, before.alignment_of(ty)));
        }
        Ok(())
    }

    /// `byval` and its kin name a type in memory.
    fn check_attributes(&mut self, owner: Value<'c>, holder: Attributes<'c>) -> Result<(), Error> {
        if let Some(list) = holder.list().filter(|&list| self.checked_lists.get(list).is_none()) {
            self.checked_lists.insert(list, true);
            if list
                .type_attributes()
                .iter()
                .any(|attribute| matches!(self.fate(attribute.ty), Fate::Held | Fate::Changed))
            {
                return self.refuse(owner, CHANGES_IN_MEMORY);
            }
        }
        Ok(())
    }

    fn constant_problem(&mut self, constant: Value<'c>) -> Option<&'static str> {
        let (old, new) = (self.route.old, self.route.new);
        let is_first_object = |space| {
            old.null_is_all_ones(space)
                && !old.pointer_layout(space).null_is_all_ones
                && !new.null_is_all_ones(self.route.spaces.get(space))
        };
        if constant.kind() == ValueKind::Null && constant.ty().scalar_space().is_some_and(is_first_object) {
            return Some(
                "uses address 0 of a space whose null is all ones. Name the object there, or cast the generic null",
            );
        }
        self.operation_problem(constant, constant.operation()?)
    }

    fn note_if_shortened(&mut self, pointer: Value<'c>) {
        let (old, new) = (self.route.old, self.route.new);
        let is_shortened = |from: u32| {
            let to = self.route.spaces.get(from);
            let is_shorter_than = |bits: u32| new.pointer_layout(to).bits < bits.min(old.pointer_layout(from).bits);
            match pointer.operation() {
                // With as many bits as before, only an offset from null is in danger.
                Some(Opcode::GetElementPtr) if !is_shorter_than(u32::MAX) => {
                    let base = pointer.operand(0);
                    self.route.is_held(pointer.ty()) && (base.is_constant() || base.operation() == Some(Opcode::Load))
                }
                Some(Opcode::Load | Opcode::GetElementPtr) => self.route.is_held(pointer.ty()),
                Some(Opcode::IntToPtr) => {
                    is_shorter_than(pointer.operand(0).ty().scalar_bits().unwrap_or(0)) || self.route.changes_null(from)
                }
                _ => false,
            }
        };
        if pointer.ty().scalar_space().is_some_and(is_shortened) {
            self.held_pointers.shortened.push(pointer);
        }
    }

    /// For what both instructions and constants do.
    fn operation_problem(&mut self, value: Value<'c>, opcode: Opcode) -> Option<&'static str> {
        let new_space = value.ty().scalar_space().map(|space| self.route.spaces.get(space));
        let is_tied = match opcode {
            Opcode::GetElementPtr if self.fate(value.stored_type()?) == Fate::Changed => {
                return Some(CHANGES_IN_MEMORY);
            }
            Opcode::GetElementPtr => {
                value.operand(0).kind() == ValueKind::Null
                    && self.fate(value.ty()) == Fate::Changed
                    && self.route.changes_null(value.ty().scalar_space()?)
            }
            // A fixed number is no address that the new target has given out, and would not come back as it is.
            Opcode::IntToPtr if self.fate(value.ty()) == Fate::Held => {
                value.operand(0).as_signed_integer().is_some_and(|number| number != 0)
            }
            Opcode::IntToPtr => {
                let (old_bits, new_bits) = (
                    self.route.old.pointer_layout(value.ty().scalar_space()?).bits,
                    self.route.new.pointer_layout(new_space?).bits,
                );
                self.fate(value.ty()) == Fate::Changed
                    && new_bits > old_bits
                    && new_bits > value.operand(0).ty().scalar_bits()?
            }
            Opcode::BytesToPtr => self.fate(value.ty()) == Fate::Changed,
            Opcode::PtrToAddr | Opcode::PtrToBytes => self.fate(value.operand(0).ty()) == Fate::Changed,
            _ => false,
        };
        is_tied.then_some(TIED_TO_WIDTH)
    }

    #[inline]
    pub fn check_instruction(&mut self, outline: Outline<'c>) -> Result<(), Error> {
        let is_untouched = match outline.opcode() {
            Opcode::Load | Opcode::Store | Opcode::Alloca => self.fate(outline.subject) == Fate::Same,
            Opcode::GetElementPtr => {
                self.fate(outline.subject) == Fate::Same && outline.instruction.operand(0).kind() != ValueKind::Null
            }
            _ => false,
        };
        if !is_untouched {
            return self.check_closely(outline.instruction, outline.opcode());
        }
        if outline.opcode() == Opcode::GetElementPtr && self.route.via_generic.is_some() {
            self.note_if_shortened(outline.instruction.value());
        }
        Ok(())
    }

    fn check_closely(&mut self, instruction: Instruction<'c>, opcode: Opcode) -> Result<(), Error> {
        use Opcode::*;
        let value = instruction.value();
        if matches!(opcode, GetElementPtr | IntToPtr | BytesToPtr | PtrToAddr | PtrToBytes)
            && let Some(problem) = self.operation_problem(value, opcode)
        {
            return self.refuse(value, problem);
        }
        self.note_if_shortened(value);
        let is_kept = match opcode {
            Load => self.pass_result(instruction) || self.is_plain_slot(behind_casts(instruction.operand(0))),
            Store => self.pass_operand(instruction, 0) || self.is_plain_slot(behind_casts(instruction.operand(1))),
            AtomicRMW => self.pass_operand(instruction, 1) && self.pass_result(instruction),
            AtomicCmpXchg => self.pass_operand(instruction, 1) && self.pass_operand(instruction, 2),
            Alloca => self.pass_stored_type(value) || self.is_plain_slot(value),
            Call | Invoke | CallBr => {
                return self.check_call(instruction.as_call().expect("the opcode is that of a call"));
            }
            _ => {
                self.note_in_registers(instruction, opcode);
                true
            }
        };
        if is_kept { Ok(()) } else { self.refuse(value, CHANGES_IN_MEMORY) }
    }

    /// Here a pointer may change width, but numbers and aggregates still hold the generic one.
    fn note_in_registers(&mut self, instruction: Instruction<'c>, opcode: Opcode) {
        use Opcode::*;
        match opcode {
            IntToPtr | BytesToPtr | ExtractValue => _ = self.pass_result(instruction),
            PtrToInt | PtrToAddr | PtrToBytes => _ = self.pass_operand(instruction, 0),
            InsertValue => _ = self.pass_operand(instruction, 1),
            GetElementPtr => {
                self.pass_stored_type(instruction.value());
                // An offset from null is a number.
                if instruction.operand(0).kind() == ValueKind::Null {
                    self.pass_operand(instruction, 0);
                    self.pass_result(instruction);
                }
            }
            _ => {}
        }
    }

    /// Each of these three notes what is held, and says whether the old form is kept.
    fn pass_result(&mut self, instruction: Instruction<'c>) -> bool {
        let fate = self.fate(instruction.ty());
        self.held_pointers.results.extend((fate == Fate::Held).then_some(instruction));
        fate != Fate::Changed
    }

    fn pass_operand(&mut self, instruction: Instruction<'c>, index: u32) -> bool {
        let fate = self.fate(instruction.operand(index).ty());
        self.held_pointers.operands.extend((fate == Fate::Held).then(|| instruction.slot(index)));
        fate != Fate::Changed
    }

    fn pass_stored_type(&mut self, value: Value<'c>) -> bool {
        let fate = value.stored_type().map_or(Fate::Same, |ty| self.fate(ty));
        // A GEP also knows the type of the field that it leads to.
        self.held_pointers.stored_types.extend(matches!(fate, Fate::Held | Fate::HeldInside).then_some(value));
        fate != Fate::Changed
    }

    fn check_call(&mut self, call: Call<'c>) -> Result<(), Error> {
        let name = call.intrinsic_name();
        if name == "llvm.ptrmask" && self.fate(call.ty()) == Fate::Held {
            self.pass_operand(*call, 0);
            self.pass_result(*call);
            self.held_pointers.masks.push(call);
            return Ok(());
        }
        let has_data = name == "llvm.ptrmask"
            || ["llvm.masked.", "llvm.vp.", "llvm.experimental.vp."].iter().any(|start| name.starts_with(start));
        if has_data && self.fate(if call.ty().is_void() { call.operand(0).ty() } else { call.ty() }) != Fate::Same {
            return self.refuse(call.value(), TIED_TO_WIDTH);
        }
        if name == "llvm.experimental.memset.pattern" && self.fate(call.operand(1).ty()) != Fate::Same {
            return self.refuse(call.value(), TIED_TO_WIDTH);
        }
        if name == "llvm.assume"
            && (1..call.operand_count() - 1).any(|index| self.fate(call.operand(index).ty()) != Fate::Same)
        {
            self.held_pointers.assumptions.push(*call);
        }
        self.check_attributes(call.value(), call.attributes())
    }

    /// Whether `slot` is an alloca of one pointer, or one handle, that is only ever loaded and stored whole.
    fn is_plain_slot(&mut self, slot: Value<'c>) -> bool {
        if self.plain_slots.contains(&slot) {
            return true;
        }
        let Some(ty) = slot.stored_type() else { return false };
        let is_plain = whole_accesses(slot).is_some();
        if is_plain {
            self.plain_slots.insert(slot);
            self.held_pointers.plain_slots.push(slot);
            self.held_pointers.alignments.push((slot, self.route.new.module().alignment_of(self.types.get(ty))));
        }
        is_plain
    }
}

/// The first variable or instruction that holds one of the constants in `problems`, with that problem. What only
/// metadata holds does no harm.
fn first_use<'c>(
    module: &Module<'c>,
    problems: &FxHashMap<Value<'c>, &'static str>,
) -> Option<(Value<'c>, &'static str)> {
    if problems.is_empty() {
        return None;
    }
    let in_globals = module.globals().flat_map(Global::operand_slots);
    let in_code = module.instructions().flat_map(|instruction| instruction.slots());
    let mut holders = Reach::default();
    let slot = in_globals.chain(in_code).find(|slot| {
        slot.get().is_constant()
            && holders.from(slot.get(), |whole, parts| {
                parts.extend(whole.parts());
                problems.contains_key(&whole)
            })
    })?;
    post_order([slot.get()], Value::parts).iter().find_map(|part| Some((slot.user(), *problems.get(part)?)))
}
