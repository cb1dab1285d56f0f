//! Rebuilds pointers in an ordinary space.
//!
//! ```text
//! %a = addrspacecast ptr %p to ptr addrspace(11)    erased: its heir is %p
//! %b = getelementptr i8, ptr addrspace(11) %a, 8    moves to space 0 in place, on top of %p
//! store i8 0, ptr addrspace(11) %b
//! ```
//!
//! If anything else used `%b`, both would stay, and the store would get a copy, `%b.lifted`.

use crate::analysis::{Flow, Pointers, Source};
use crate::llvm::{Builder, Instruction, Type, Use, Value, ValueKind};

/// The operand that holds an address, and the number of that pointer.
pub type Access<'c> = (Use<'c>, u32);

#[derive(Clone, Copy, Default)]
struct State<'c> {
    /// The last space that the pointer was lifted into, and what it is there.
    heir: Option<(u32, Value<'c>)>,
    /// How many of its uses lead to lifted accesses.
    lifted_uses: u32,
    /// Whether anything else needs it, so that it must stay in its special space.
    stays: bool,
}

pub struct Lifter<'a, 'c> {
    pointers: &'a Pointers<'a, 'c>,
    states: Vec<State<'c>>,
    /// The operands that still need their lifted pointer, by user and index. They come late, as they may form cycles.
    pending: Vec<(Instruction<'c>, u32, u32)>,
    last_type: Option<((Type<'c>, u32), Type<'c>)>,
}

impl<'a, 'c> Lifter<'a, 'c> {
    pub fn new(pointers: &'a Pointers<'a, 'c>, accesses: &[Access<'c>]) -> Self {
        let mut lifter = Self {
            pointers,
            states: vec![State::default(); pointers.count() as usize],
            pending: Vec::new(),
            last_type: None,
        };
        lifter.count_lifted_uses(accesses);
        lifter.mark_staying();
        lifter
    }

    fn state(&mut self, id: u32) -> &mut State<'c> {
        &mut self.states[id as usize]
    }

    fn count_lifted_uses(&mut self, accesses: &[Access<'c>]) {
        let mut used: Vec<u32> = accesses.iter().map(|&(_, id)| id).collect();
        while let Some(id) = used.pop() {
            self.state(id).lifted_uses += 1;
            if self.state(id).lifted_uses == 1 {
                used.extend(self.pointers.inputs(id));
            }
        }
    }

    fn mark_staying(&mut self) {
        let is_used_elsewhere = |&id: &u32| {
            let lifted_uses = self.states[id as usize].lifted_uses;
            lifted_uses > 0 && self.special_instruction(id).is_some_and(|old| old.has_more_uses_than(lifted_uses))
        };
        let mut staying: Vec<u32> = (0..self.pointers.count()).filter(is_used_elsewhere).collect();
        while let Some(id) = staying.pop() {
            let is_news = !std::mem::replace(&mut self.state(id).stays, true);
            // A freeze that stays will take its operand from its copy.
            if is_news && self.pointers[id].flow != Flow::Freeze {
                staying.extend(self.pointers.inputs(id));
            }
        }
    }

    /// The pointer, if it is an instruction in a special space.
    fn special_instruction(&self, id: u32) -> Option<Instruction<'c>> {
        let pointer = &self.pointers[id];
        if pointer.operands().is_empty() { None } else { pointer.value.as_instruction() }
    }

    /// Gives each access its address in `space`.
    pub fn lift(&mut self, accesses: &[Access<'c>], space: u32) {
        for &(slot, id) in accesses {
            let address = self.lifted(id, space);
            if address != self.pointers[id].value {
                slot.set(address);
            }
            while let Some((user, index, id)) = self.pending.pop() {
                let operand = self.lifted(id, space);
                if operand != self.pointers[id].value {
                    user.slot(index).set(operand);
                }
            }
        }
    }

    /// The type of a pointer in `space`.
    fn lifted_type(&mut self, id: u32, space: u32) -> Type<'c> {
        let old = self.pointers[id].value.ty();
        let known = self.last_type.filter(|&(last, _)| last == (old, space));
        let new = known.map_or_else(|| old.in_space(space), |(_, new)| new);
        self.last_type = Some(((old, space), new));
        new
    }

    fn lifted(&mut self, mut id: u32, space: u32) -> Value<'c> {
        // Casts and constants are not copied, but made from their first operand, so that comes first.
        let mut waiting = Vec::new();
        let mut new = loop {
            if let Some(new) = self.lifted_by_itself(id, space) {
                break new;
            }
            // Only a cycle of casts, in dead code, meets this stand-in.
            self.state(id).heir = Some((space, self.pointers[id].value.ty().in_space(space).poison()));
            waiting.push(id);
            id = self.pointers.inputs(id)[0];
        };
        while let Some(id) = waiting.pop() {
            new = self.rebuilt_on(id, new, space);
            self.state(id).heir = Some((space, new));
        }
        new
    }

    /// Gives `None` for a pointer that has to be made from its lifted operand.
    fn lifted_by_itself(&mut self, id: u32, space: u32) -> Option<Value<'c>> {
        let (pointer, state) = (&self.pointers[id], *self.state(id));
        match (state.heir, &pointer.flow) {
            (Some((done, heir)), _) if done == space => return Some(heir),
            (_, Flow::Opaque) => return Some(pointer.value),
            (_, Flow::BitCast | Flow::SpaceCast) => return None,
            _ => {}
        }
        let ty = self.lifted_type(id, space);
        let old = match pointer.value.kind() {
            ValueKind::Null => return Some(ty.null()),
            ValueKind::Undef => return Some(ty.undef()),
            ValueKind::Poison => return Some(ty.poison()),
            _ => pointer.value.as_instruction()?,
        };
        // One that fits any space may still be needed for another.
        let new = if state.stays || pointer.source == Source::Nothing {
            Builder::before(old).retyped_copy(old, ty, ".lifted")
        } else {
            old.set_type(ty);
            old
        };
        self.pending
            .extend(pointer.operands().zip(self.pointers.inputs(id)).map(|(index, &input)| (new, index, input)));
        self.state(id).heir = Some((space, new.value()));
        Some(new.value())
    }

    /// A cast or a constant expression, on top of `source`.
    fn rebuilt_on(&self, id: u32, source: Value<'c>, space: u32) -> Value<'c> {
        let old = self.pointers[id].value;
        let ty = old.ty().in_space(space);
        match old.as_instruction() {
            Some(cast) => Builder::before(cast).cast(source, ty),
            None if self.pointers[id].flow != Flow::Gep => source.constant_pointer_cast(ty),
            None => {
                old.rebuilt(ty, old.part_type(), &[source].into_iter().chain(old.parts().skip(1)).collect::<Vec<_>>())
            }
        }
    }

    /// Erases the replaced instructions that need not stay, cycles included. Debug info moves to their heirs.
    pub fn erase_orphans(self) {
        let mut orphans = Vec::new();
        for (id, state) in (0..).zip(&self.states) {
            let Some((_, heir)) = state.heir.filter(|&(_, heir)| heir != self.pointers[id].value) else { continue };
            let Some(old) = self.special_instruction(id) else { continue };
            if !state.stays {
                old.bequeath(heir);
                orphans.push(old);
            } else if self.pointers[id].flow == Flow::Freeze {
                // Two freezes of one poison may differ, and the old one may guard the access.
                old.slot(0).set(Builder::before(old).cast(heir, old.ty()));
            }
        }
        Instruction::erase_all(&orphans);
    }
}
