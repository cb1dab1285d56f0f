//! Sorts a function's instructions and operands by what becomes of them, while they still have their old types.

use super::signatures::Conversion;
use super::{Signatures, Widths};
use crate::analysis::needs_constants;
use crate::llvm::{Call, Function, Instruction, Opcode, Type, Use, Value};
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// An operand that must be a pointer.
pub struct Consumer<'c> {
    pub slot: Use<'c>,
    pub ty: Type<'c>,
    /// Whether it is an `inttoptr` that only casts part from its user.
    pub is_fresh: bool,
}

/// An instruction that gives a pointer and is in none of these lists is an origin, and stays.
#[derive(Default)]
pub struct Fates<'c> {
    /// These only pass pointers on, and now pass integers. Each comes with its new type.
    pub retyped: Vec<(Instruction<'c>, Type<'c>)>,
    pub calls: Vec<(Call<'c>, Rc<Conversion<'c>>)>,
    /// Casts and GEPs, which become arithmetic or nothing, with the old type of their first operand.
    pub dissolved: Vec<(Instruction<'c>, Type<'c>)>,
    /// The operands that go from a pointer to an integer.
    pub integers: Vec<Use<'c>>,
    pub consumers: Vec<Consumer<'c>>,
    pub opening_allocas: FxHashSet<Value<'c>>,
    /// The asm gotos that are origins.
    pub branching_origins: Vec<Instruction<'c>>,
}

struct Sorter<'a, 'b, 'c> {
    fates: Fates<'c>,
    widths: &'a Widths<'b, 'c>,
    returns_integer: bool,
    /// The `inttoptr`s since the last instruction that was no cast.
    fresh: FxHashSet<Value<'c>>,
}

pub fn sort<'c>(function: Function<'c>, widths: &Widths<'_, 'c>, signatures: &mut Signatures<'_, 'c>) -> Fates<'c> {
    use Opcode::{BitCast, IntToPtr, PtrToInt};
    let returns_integer = signatures.of_function(function).is_some();
    let mut sorter = Sorter { fates: Fates::default(), widths, returns_integer, fresh: FxHashSet::default() };
    sorter.fates.opening_allocas =
        function.instructions().take_while(|first| first.is_fixed_alloca()).map(Instruction::value).collect();
    for instruction in function.instructions() {
        let opcode = instruction.opcode();
        match instruction.as_call() {
            Some(call) => sorter.add_call(call, signatures.of_call(call)),
            None => sorter.add(instruction, opcode),
        }
        let as_integer = |ty| widths.integer_for(ty).unwrap_or(ty);
        match opcode {
            // This one becomes a `zext` or a `trunc`.
            IntToPtr | PtrToInt if as_integer(instruction.ty()) != as_integer(instruction.operand(0).ty()) => {
                sorter.fresh.clear()
            }
            IntToPtr => drop(sorter.fresh.insert(instruction.value())),
            PtrToInt | BitCast => {}
            _ => sorter.fresh.clear(),
        }
    }
    sorter.fates
}

impl<'c> Sorter<'_, '_, 'c> {
    fn add(&mut self, instruction: Instruction<'c>, opcode: Opcode) {
        use Opcode::*;
        let new_type = self.widths.integer_for(instruction.ty());
        let first_type = || instruction.operand(0).ty();
        match opcode {
            GetElementPtr | BitCast | IntToPtr if new_type.is_some() => {
                self.fates.dissolved.push((instruction, first_type()))
            }
            PtrToInt | PtrToAddr if self.widths.converts(first_type()) => {
                self.fates.dissolved.push((instruction, first_type()))
            }
            Load => {
                self.fates.retyped.extend(new_type.map(|ty| (instruction, ty)));
                self.add_consumer(instruction.slot(0), new_type);
            }
            Store => {
                self.fates.retyped.extend(self.widths.converts(first_type()).then(|| (instruction, instruction.ty())));
                self.add_integer(instruction.slot(0));
                self.add_consumer(instruction.slot(1), self.widths.integer_for(first_type()));
            }
            Phi | Select | Freeze | ExtractElement | InsertElement | ShuffleVector => {
                if let Some(ty) = new_type {
                    self.fates.retyped.push((instruction, ty));
                    instruction.slots().for_each(|slot| self.add_integer(slot));
                }
            }
            ICmp => instruction.slots().for_each(|slot| self.add_integer(slot)),
            Ret if self.returns_integer => instruction.slots().for_each(|slot| self.add_integer(slot)),
            Ret | Resume | AddrSpaceCast | PtrToBytes | VAArg | IndirectBr | InsertValue | AtomicRMW
            | AtomicCmpXchg => {
                instruction.slots().for_each(|slot| self.add_consumer(slot, None));
            }
            _ => {}
        }
    }

    fn add_call(&mut self, call: Call<'c>, conversion: Option<Rc<Conversion<'c>>>) {
        let (callee, keeps_constants) = (call.callee_slot(), conversion.is_none() && needs_constants(*call));
        for (index, slot) in call.slots().enumerate() {
            if conversion.as_ref().is_some_and(|new| new.change.changes_argument(index)) {
                self.fates.integers.push(slot);
            } else if slot == callee {
                self.add_consumer(slot, conversion.as_ref().map(|new| new.change.signature));
            } else if !(keeps_constants && slot.get().is_constant()) {
                self.add_consumer(slot, None);
            }
        }
        match conversion {
            Some(conversion) => self.fates.calls.push((call, conversion)),
            None if call.opcode() == Opcode::CallBr && self.widths.converts(call.ty()) => {
                self.fates.branching_origins.push(*call)
            }
            None => {}
        }
    }

    fn add_integer(&mut self, slot: Use<'c>) {
        if self.widths.converts(slot.get().ty()) {
            self.fates.integers.push(slot);
        }
    }

    /// `pointee` is what a typed pointer must now point to, if that changes.
    fn add_consumer(&mut self, slot: Use<'c>, pointee: Option<Type<'c>>) {
        let (pointer, old) = (slot.get(), slot.get().ty());
        let ty = pointee.map_or(old, |pointee| old.pointing_to(pointee));
        if self.widths.converts(old) || ty != old {
            self.fates.consumers.push(Consumer { slot, ty, is_fresh: self.fresh.contains(&pointer) });
        }
    }
}
