//! Rebuilds pointers in an ordinary space.

use super::search::{Pointers, Source};
use crate::llvm::{Builder, Instruction, Opcode, Use, Value, ValueKind};

pub struct Lifter<'a, 'c> {
    pointers: &'a Pointers<'a, 'c>,
    /// For each pointer, the last space that it was lifted into, and what it is there.
    lifted: Vec<Option<(u32, Value<'c>)>>,
}

fn is_cast(pointer: Value) -> bool {
    matches!(pointer.operation(), Some(Opcode::LLVMBitCast | Opcode::LLVMAddrSpaceCast))
}

impl<'a, 'c> Lifter<'a, 'c> {
    pub fn new(pointers: &'a Pointers<'a, 'c>) -> Self {
        Self { pointers, lifted: vec![None; pointers.count()] }
    }

    /// The pointer, if it is an instruction in a special space.
    fn special_instruction(&self, id: usize) -> Option<Instruction<'c>> {
        self.pointers[id].value.as_instruction().filter(|_| !self.pointers[id].operands.is_empty())
    }

    /// Gives each access, which comes with the number of its address, that address in `space`.
    pub fn lift(&mut self, accesses: &[(Use<'c>, usize)], space: u32) {
        // A copy gets its operands afterwards, because copies may form cycles.
        let mut slots = accesses.to_vec();
        let mut chain = Vec::new();
        while let Some((slot, mut id)) = slots.pop() {
            // Casts and constants are not copied, but made from their first operand, so that comes first.
            let mut new = loop {
                let pointer = &self.pointers[id];
                let ty = pointer.value.ty().in_space(space);
                match (self.lifted[id], self.special_instruction(id).filter(|one| !is_cast(one.value()))) {
                    (Some((done, new)), _) if done == space => break new,
                    (_, Some(old)) => {
                        let copy = Builder::before(old).retyped_copy(old, ty, ".lifted");
                        slots.extend(
                            pointer
                                .operands
                                .clone()
                                .map(|index| copy.slot(index))
                                .zip(self.pointers.inputs(id).iter().copied()),
                        );
                        self.lifted[id] = Some((space, copy.value()));
                    }
                    _ if pointer.operands.is_empty() => {
                        break match (pointer.source, pointer.value.kind()) {
                            (Source::Nothing, ValueKind::Null) => ty.null(),
                            (Source::Nothing, ValueKind::Undef) => ty.undef(),
                            (Source::Nothing, _) => ty.poison(),
                            _ => pointer.value,
                        };
                    }
                    _ => {
                        // Only a cycle of casts, in dead code, meets this stand-in.
                        self.lifted[id] = Some((space, ty.poison()));
                        chain.push(id);
                        id = self.pointers.inputs(id)[0];
                    }
                }
            };
            while let Some(id) = chain.pop() {
                new = rebuilt_on(self.pointers[id].value, new, space);
                self.lifted[id] = Some((space, new));
            }
            slot.set(new);
        }
    }

    /// Erases the lifted instructions that nothing needs any more, cycles included. Debug info moves to their heirs.
    pub fn erase_orphans(self) {
        let with_heir = |(id, lifted): (usize, &Option<(u32, Value<'c>)>)| {
            Some((self.special_instruction(id)?, lifted.as_ref()?.1))
        };
        let mut orphans: Vec<Option<(Instruction, Value)>> = self.lifted.iter().enumerate().map(with_heir).collect();
        let is_orphan = |user: Value<'c>| self.pointers.number(user).is_some_and(|id| orphans[id].is_some());
        let is_used_elsewhere =
            |&id: &usize| orphans[id].is_some_and(|(old, _)| !old.uses().all(|slot| is_orphan(slot.user())));
        let mut needed: Vec<usize> = (0..orphans.len()).filter(is_used_elsewhere).collect();
        while let Some(id) = needed.pop() {
            match orphans[id].take() {
                // Two freezes of one poison may differ, and the old one may guard the access.
                Some((old, heir)) if old.opcode() == Opcode::LLVMFreeze => {
                    old.slot(0).set(Builder::before(old).cast(heir, old.ty()))
                }
                Some(_) => needed.extend(self.pointers.inputs(id)),
                None => {}
            }
        }
        orphans.into_iter().flatten().for_each(|(old, heir)| old.retire(heir));
    }
}

/// A cast or a constant expression, on top of `source`.
fn rebuilt_on<'c>(old: Value<'c>, source: Value<'c>, space: u32) -> Value<'c> {
    let ty = old.ty().in_space(space);
    match old.as_instruction() {
        Some(cast) => Builder::before(cast).cast(source, ty),
        None if is_cast(old) => source.constant_pointer_cast(ty),
        None => old.rebuilt(ty, old.part_type(), &[source].into_iter().chain(old.parts().skip(1)).collect::<Vec<_>>()),
    }
}
