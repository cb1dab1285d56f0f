//! The memories that a generic pointer can point into, and their tags.

use super::homes::{Homes, refusal};
use crate::Error;
use crate::analysis::generic::{SetRules, SpaceSet};
use crate::llvm::{Function, Opcode, Place, Type, Value};
use crate::targets::tags::{CONSTANT, LOCAL, PRIVATE};
use crate::targets::{GENERIC_STAND_IN, Generic, Role};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Memory {
    pub space: u32,
    pub role: Role,
    /// The top bits of a tagged pointer, or the selector. Global memory has 0.
    pub tag: u8,
    pub bit: SpaceSet,
}

impl Memory {
    /// For the names of twins.
    pub fn suffix(self) -> String {
        match self.tag {
            0 => ".global".into(),
            PRIVATE => ".private".into(),
            LOCAL => ".local".into(),
            CONSTANT => ".constant".into(),
            CODE => ".code".into(),
            _ => format!(".as{}", self.space),
        }
    }
}

/// Android's heap has 5 there. Those above `CODE` only serve as selectors.
const FURTHER: [u8; 8] = [4, 6, 8, 9, 10, 11, 12, 13];
/// Only a selector tells code from global memory.
const CODE: u8 = 7;

pub struct Memories<'a, 'c> {
    pub generic: Generic<'a, 'c>,
    pub homes: Homes,
    /// Global memory comes last.
    all: Vec<Memory>,
}

impl<'a, 'c> Memories<'a, 'c> {
    /// If the module `is_shared` with others, its tags must not depend on what it uses.
    pub fn of(generic: Generic<'a, 'c>, homes: Homes, is_shared: bool) -> Result<Self, Error> {
        let (target, mut memories) = (generic.target, Self { generic, homes, all: Vec::new() });
        // AMDGPU's constant memory is a view of global memory, and has its addresses.
        let has_own_constants = target.casts_constant_to_generic() && !target.has_only_stack_in_private();
        let listed = [
            (Some(homes.stack), Role::Private, PRIVATE),
            // A module for a CPU may keep the number that every GPU has for local memory.
            (if homes.is_cpu && is_shared { Some(3) } else { target.space_for(Role::Local) }, Role::Local, LOCAL),
            (target.space_for(Role::Constant).filter(|_| has_own_constants), Role::Constant, CONSTANT),
            (Some(homes.code), Role::Special, CODE),
        ];
        listed
            .into_iter()
            .for_each(|(space, role, tag)| space.into_iter().for_each(|space| memories.add(space, role, tag)));

        let mut further = FURTHER.into_iter();
        for cast in target.module().instructions().filter(|cast| cast.opcode() == Opcode::AddrSpaceCast) {
            let spaces = [cast.ty(), cast.operand(0).ty()].map(Type::scalar_space);
            // Such a space, as one of Julia's, is no memory of its own: what is cast there could be in any.
            let is_any_memory = |to: &u32| *to != generic.space && target.role(*to) == Role::Generic && !homes.is_cpu;
            if let Some(to) = spaces[0].filter(is_any_memory).filter(|_| spaces[1] == Some(generic.space)) {
                let reason =
                    format!("space {to} is a second generic one. Remove it first, as `remove-julia-addrspaces` does");
                return Err(refusal(generic, cast.value(), &reason));
            }
            let other = spaces.into_iter().flatten().find(|&space| space != generic.space);
            let Some(space) = other.filter(|&space| spaces.contains(&Some(generic.space)) && !memories.knows(space))
            else {
                continue;
            };
            let is_plain = target.role(space) != Role::Special && target.peculiarity(space).is_none();
            match further.next().filter(|_| is_plain && !is_shared) {
                Some(tag) => memories.add(space, target.role(space), tag),
                None => return Err(refusal(generic, cast.value(), &format!("there is no tag for space {space}"))),
            }
        }
        homes.global.into_iter().for_each(|space| memories.push(space, Role::Global, 0));
        Ok(memories)
    }

    fn add(&mut self, space: u32, role: Role, tag: u8) {
        if space != self.generic.space && !self.knows(space) {
            self.push(space, role, tag);
        }
    }

    fn push(&mut self, space: u32, role: Role, tag: u8) {
        self.all.push(Memory { space, role, tag, bit: SpaceSet::of(self.all.len()) });
    }

    fn knows(&self, space: u32) -> bool {
        self.is_global(space) || self.all.iter().any(|memory| memory.space == space)
    }

    /// Whether a space is global memory, or a part or a view of it.
    pub fn is_global(&self, space: u32) -> bool {
        let is_view = match self.generic.target.role(space) {
            Role::Global => true,
            Role::Constant => self.generic.target.has_only_stack_in_private(),
            _ => false,
        };
        is_view || Some(space) == self.homes.global
    }

    /// For a module that has such memory.
    pub fn global(&self) -> Memory {
        *self.all.last().expect("there is a stack")
    }

    /// For a space that the module casts to or from the generic one.
    pub fn of_space(&self, space: u32) -> Memory {
        self.all.iter().copied().find(|memory| memory.space == space).unwrap_or(self.global())
    }

    pub fn code(&self) -> Memory {
        self.of_space(self.homes.code)
    }

    pub fn all(&self) -> impl Iterator<Item = Memory> {
        self.all.iter().copied()
    }

    pub fn within(&self, set: SpaceSet) -> impl Iterator<Item = Memory> {
        self.all().filter(move |memory| set.has(memory.bit))
    }

    /// Those in which the data of a pointer can be. A pointer that is only ever null counts as a global one.
    pub fn holding_data(&self, set: SpaceSet) -> Vec<Memory> {
        let found: Vec<Memory> = self.within(set).filter(|memory| memory.tag != CODE).collect();
        if found.is_empty() { vec![self.global()] } else { found }
    }

    /// Whether its addresses get a tag in the tagged form.
    pub fn is_tagged(memory: Memory) -> bool {
        !matches!(memory.tag, 0 | CODE)
    }

    /// Whether each tag has three bits, and no address in global memory has one of them by chance.
    pub fn fit_into_addresses(&self) -> bool {
        let has_random_top = |function: Function| function.attributes().has(Place::FUNCTION, "sanitize_hwaddress");
        self.all().all(|memory| memory.tag <= CODE) && !self.generic.target.module().definitions().any(has_random_top)
    }

    /// In a module that `is_open`, other modules can supply any pointer. Otherwise only the host can, and functions.
    pub fn with_rules<T>(&self, is_open: bool, run: impl FnOnce(&SetRules) -> T) -> T {
        let is_foreign = |memory: &Memory| is_open || !Self::is_tagged(*memory);
        let foreign = self.all().filter(is_foreign).fold(SpaceSet::default(), |set, memory| set | memory.bit);
        run(&SetRules { of_space: &|space| self.of_space(space).bit, foreign, global: self.global().bit })
    }

    /// The integer, or vector of them, that a generic pointer of this type becomes.
    pub fn integer_for(&self, ty: Type<'c>) -> Type<'c> {
        ty.with_scalar(ty.context().integer_type(self.generic.target.pointer_layout(self.generic.space).bits))
    }

    pub fn is_generic(&self, ty: Type<'c>) -> bool {
        ty.scalar_space() == Some(self.generic.space)
    }
}

/// The language's null as a pointer, or a vector of them, of type `ty`.
pub fn null_of<'c>(generic: Generic<'_, 'c>, homes: Homes, ty: Type<'c>) -> Value<'c> {
    let space = ty.scalar_space().expect("the type is a pointer's");
    let is_borrowed = space == generic.space || homes.borrowed(generic).any(|borrowed| borrowed == space);
    if is_borrowed
        || homes.is_cpu
        || generic.has_plain_null(space)
        || generic.target.pointer_layout(space).null_is_all_ones
    {
        return ty.null();
    }
    if generic.target.has_real_generic(generic.space) {
        return generic.target.null_in(GENERIC_STAND_IN, ty);
    }
    // No generic null is left to cast, and no object ends at the top of its space.
    let lane = ty.scalar().null().constant_with_offset(-1);
    if ty.is_vector() { lane.constant_spread(ty) } else { lane }
}
