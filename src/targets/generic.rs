//! What changes when a generic pointer gets the type of the space that it points into.

use super::{JULIA_SPACES, Role, Target};
use crate::llvm::{Opcode, Type, Value, ValueKind};

/// What an instruction does with memory.
#[derive(Clone, Copy)]
pub struct Access {
    pub writes: bool,
    pub is_volatile: bool,
    pub is_atomic: bool,
}

/// A target with its generic space.
#[derive(Clone, Copy)]
pub struct Generic<'a, 'c> {
    pub target: Target<'a, 'c>,
    pub space: u32,
    /// Whether a generic pointer into global memory is known to have the bits of the global one.
    pub global_keeps_bits: bool,
    /// Whether a cast from any other memory is going to add a tag, unless it casts null.
    pub gets_tags: bool,
    /// Whether a pointer that is made from an integer may narrow.
    pub narrows_from_numbers: bool,
}

impl<'a, 'c> Generic<'a, 'c> {
    pub fn new(target: Target<'a, 'c>, space: u32) -> Self {
        Self {
            target,
            space,
            global_keeps_bits: target.row.global_keeps_bits,
            gets_tags: false,
            narrows_from_numbers: true,
        }
    }

    /// Whether allocas are generic pointers, as on NVPTX and Metal.
    pub fn holds_stack(self) -> bool {
        self.target.alloca_space() == self.space
    }

    /// Whether a pointer in `space` and the generic one that is made of it are the same number.
    pub fn has_same_number(self, space: u32) -> bool {
        let is_global = match self.target.role(space) {
            Role::Constant => self.target.casts_constant_to_generic() && !self.gets_tags,
            role => role == Role::Global,
        };
        self.global_keeps_bits && is_global && self.has_same_bits(space)
    }

    /// Whether the pointers that are cast from `space` may keep their type, also across calls.
    pub fn can_narrow_to(self, space: u32) -> bool {
        let (module, row) = (self.target.module, self.target.row);
        let (own, narrow) = (module.pointer_layout(self.space), module.pointer_layout(space));
        // A collector has rules for the pointers that it watches.
        let is_julias = JULIA_SPACES.contains(&space) && self.target.role(space) != Role::StorageClass;
        let is_collected = is_julias || narrow.non_integral;
        let is_memory = self.target.peculiarity(space).is_none() && self.target.peculiarity(self.space).is_none();
        let has_role =
            !matches!(self.target.role(space), Role::Unknown | Role::Special) || row.language_spaces.is_none();
        is_memory && has_role && !is_collected && narrow.bits <= own.bits && narrow.index_bits <= own.index_bits
    }

    /// The space for a pointer that is only ever null, if there is one besides the generic space.
    pub fn space_of_blanks(self) -> u32 {
        let space = self.target.space_for(Role::Global).unwrap_or(0);
        if self.can_narrow_to(space) { space } else { self.space }
    }

    /// A host has addresses in global memory alone, and writes them in the same way whichever type a field has.
    pub fn space_of_hosts(self) -> Option<u32> {
        let is_usable = |&space: &u32| space != self.space && self.can_narrow_to(space) && self.has_same_bits(space);
        self.target.space_for(Role::Global).filter(is_usable)
    }

    /// Whether the generic null is `null` in `space`.
    pub fn has_plain_null(self, space: u32) -> bool {
        self.target.has_plain_null(self.space, space)
    }

    /// Whether null and the offsets from it are the same numbers in `space`.
    pub fn has_same_null(self, space: u32) -> bool {
        let is_tagged = self.gets_tags && self.target.role(space) != Role::Global;
        self.has_plain_null(space) && self.has_same_layout(space) && !is_tagged
    }

    /// Whether a pointer that an offset has led out of `space` still gives the generic pointer with that offset.
    pub fn keeps_any_offset_from(self, space: u32) -> bool {
        let is_tagged = self.gets_tags && self.target.role(space) != Role::Global;
        self.has_same_layout(space) && !is_tagged && !self.target.cast_loses_null(space)
    }

    /// Whether a cast of null from `space` needs a guard. One that adds a tag has its own.
    pub fn cast_loses_null(self, space: u32) -> bool {
        self.target.cast_loses_null(space) && !self.gets_tags
    }

    /// The generic null as a pointer, or a vector of them, of type `ty`.
    pub fn null_in(self, ty: Type<'c>) -> Value<'c> {
        self.target.null_in(self.space, ty)
    }

    /// Whether a constant casts the generic null to a space where `null` says the same.
    pub fn is_needless_cast_of_null(self, value: Value<'c>) -> bool {
        let is_cast = value.expression_opcode() == Some(Opcode::AddrSpaceCast);
        let is_generic_null =
            |source: Value| source.kind() == ValueKind::Null && source.ty().scalar_space() == Some(self.space);
        is_cast
            && is_generic_null(value.operand(0))
            && value.ty().scalar_space().is_some_and(|space| self.has_plain_null(space))
    }

    /// Whether a pointer in `space` takes the same room as a generic one.
    pub fn has_same_layout(self, space: u32) -> bool {
        let layout = |space| {
            self.target.plain_layout(space).map(|[bits, index_bits, alignment, _]| [bits, index_bits, alignment])
        };
        layout(space) == layout(self.space)
    }

    /// Whether the cast is known to leave the bits as they are.
    pub fn has_same_bits(self, space: u32) -> bool {
        self.has_same_layout(space) && self.target.cast_keeps_null(self.space, space)
    }

    /// Whether no object is in both. What is known to be in the generic space itself is on the stack.
    pub fn keeps_apart(self, first: u32, second: u32) -> bool {
        let role = |space| if space == self.space { Role::Private } else { self.target.role(space) };
        let roles = [role(first), role(second)];
        // Constant memory may be a view of global memory.
        roles[0] != roles[1]
            && roles.iter().all(|role| matches!(role, Role::Private | Role::Local | Role::Global | Role::Constant))
            && roles.iter().any(|role| matches!(role, Role::Private | Role::Local))
    }

    /// Why the back end would not take `access` in `space`, if it would not.
    pub fn obstacle(self, access: Access, space: u32) -> Option<&'static str> {
        let (role, row) = (self.target.role(space), self.target.row);
        if access.writes && role == Role::Constant {
            Some("is written through")
        } else if access.is_volatile && !row.volatile_in.contains(&role) {
            Some("has a volatile access, which the target lacks there")
        } else if access.is_atomic && !row.atomic_in.contains(&role) {
            Some("has an atomic access, which the target lacks there")
        } else {
            None
        }
    }
}
