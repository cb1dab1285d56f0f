//! Rebuilds pointers in an ordinary space.

use super::search::{Pointers, Source};
use crate::llvm::{Builder, Instruction, Opcode, Use, Value, ValueKind};

pub struct Lifter<'a, 'c> {
    pointers: &'a Pointers<'a, 'c>,
    /// For each pointer, the last space that it was lifted into, and what it is there.
    lifted: Vec<Option<(u32, Value<'c>)>>,
    /// Whether anything but the lifted accesses needs the pointer, so that it must stay in its special space.
    stays: Vec<bool>,
}

fn is_cast(pointer: Value) -> bool {
    matches!(pointer.operation(), Some(Opcode::LLVMBitCast | Opcode::LLVMAddrSpaceCast))
}

impl<'a, 'c> Lifter<'a, 'c> {
    /// Each access comes with the number of its address.
    pub fn new(pointers: &'a Pointers<'a, 'c>, accesses: &[(Use<'c>, usize)]) -> Self {
        let mut lifter = Self { pointers, lifted: vec![None; pointers.count()], stays: vec![false; pointers.count()] };
        let (mut lifted_uses, mut pending) =
            (vec![0; pointers.count()], Vec::from_iter(accesses.iter().map(|access| access.1)));
        while let Some(id) = pending.pop() {
            lifted_uses[id] += 1;
            pending.extend(if lifted_uses[id] == 1 { pointers.inputs(id) } else { &[] });
        }
        let is_used_elsewhere = |&id: &usize| {
            lifted_uses[id] > 0
                && lifter.special_instruction(id).is_some_and(|old| old.uses().nth(lifted_uses[id]).is_some())
        };
        pending.extend((0..pointers.count()).filter(is_used_elsewhere));
        while let Some(id) = pending.pop() {
            // A freeze that stays will take its operand from its copy.
            if !std::mem::replace(&mut lifter.stays[id], true)
                && pointers[id].value.operation() != Some(Opcode::LLVMFreeze)
            {
                pending.extend(pointers.inputs(id));
            }
        }
        lifter
    }

    /// The pointer, if it is an instruction in a special space.
    fn special_instruction(&self, id: usize) -> Option<Instruction<'c>> {
        self.pointers[id].value.as_instruction().filter(|_| !self.pointers[id].operands.is_empty())
    }

    /// Gives each access its address in `space`. An instruction that need not stay moves there, and any other is copied.
    pub fn lift(&mut self, accesses: &[(Use<'c>, usize)], space: u32) {
        // An instruction gets its operands afterwards, because they may form cycles.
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
                        // One that fits any space may still be needed for another.
                        let new = if self.stays[id] || pointer.source == Source::Nothing {
                            Builder::before(old).retyped_copy(old, ty, ".lifted")
                        } else {
                            old.set_type(ty);
                            old
                        };
                        slots.extend(
                            pointer
                                .operands
                                .clone()
                                .map(|index| new.slot(index))
                                .zip(self.pointers.inputs(id).iter().copied()),
                        );
                        self.lifted[id] = Some((space, new.value()));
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

    /// Erases the replaced instructions that need not stay, cycles included. Debug info moves to their heirs.
    pub fn erase_orphans(self) {
        for (id, lifted) in self.lifted.iter().enumerate() {
            let Some(((_, heir), old)) = lifted.and_then(|lifted| Some((lifted, self.special_instruction(id)?))) else {
                continue;
            };
            if self.stays[id] && old.opcode() == Opcode::LLVMFreeze {
                // Two freezes of one poison may differ, and the old one may guard the access.
                old.slot(0).set(Builder::before(old).cast(heir, old.ty()));
            } else if !self.stays[id] && heir != old.value() {
                old.retire(heir);
            }
        }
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
