//! What an integer holds, and what arithmetic makes of that.

use super::bounds::Bounds;
use crate::analysis::Source;
use crate::llvm::{Opcode, Value};

/// Between which addresses a number may be the distance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Distance {
    /// Only between two of one space, or of one page. With `Source::Nothing` it is made of no address at all.
    Within(Source),
    /// However few bits it has, since a relative pointer is short, and pieces can be put together.
    Anywhere,
}

impl Distance {
    pub const NONE: Self = Self::Within(Source::Nothing);

    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Within(first), Self::Within(second)) => Self::Within(first.or(second)),
            _ => Self::Anywhere,
        }
    }
}

/// A number that is not known to be an address.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Offset {
    pub bounds: Bounds,
    pub distance: Distance,
}

impl Offset {
    const ZERO: Self = Self { bounds: Bounds::ZERO, distance: Distance::NONE };
    const UNKNOWN: Self = Self { bounds: Bounds::ANY, distance: Distance::Anywhere };

    fn or(self, other: Self) -> Self {
        Self { bounds: self.bounds.or(other.bounds), distance: self.distance.or(other.distance) }
    }

    fn after(self, result: Value, other: Self) -> Self {
        Self {
            bounds: Bounds::of_result(result, self.bounds, other.bounds),
            distance: self.distance.or(other.distance),
        }
    }
}

/// The address of a pointer in `space`, and all that has been added to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Address {
    pub space: u32,
    pub offset: Offset,
    /// Whether each single step was small. A loop may still add up many.
    pub has_small_steps: bool,
    pub may_be_null: bool,
    /// Whether something may have been added to null.
    pub may_be_number: bool,
}

impl Address {
    /// Stands for a space that is not known yet, so two such addresses may be in two spaces.
    pub const SOME_SPACE: u32 = u32::MAX;

    pub fn in_space(space: u32) -> Self {
        Self { space, offset: Offset::ZERO, has_small_steps: true, may_be_null: false, may_be_number: false }
    }

    /// With the offsets that the pointer already had.
    pub(super) fn after(self, offsets: Content) -> Content {
        let offset = offsets.as_offset();
        if self.may_be_number && !offset.bounds.is_small() {
            return Content::Offset(Offset::UNKNOWN);
        }
        Content::Address(Self { offset, has_small_steps: offset.bounds.is_small(), ..self })
    }

    fn moved(self, step: Bounds, offset: Offset) -> Content {
        // What is added to null may be a whole address from the host.
        if self.may_be_null && !step.is_small() {
            return Content::Offset(Offset::UNKNOWN);
        }
        let has_small_steps = self.has_small_steps && step.is_small();
        Content::Address(Self { offset, has_small_steps, may_be_number: self.may_be_null, ..self })
    }

    fn moved_in_page(self, by: Offset) -> Content {
        let distance = if by.distance == Distance::Anywhere { Distance::Within(Source::Mixed) } else { by.distance };
        self.moved(
            by.bounds,
            Offset { bounds: self.offset.bounds.in_same_page(), distance: self.offset.distance.or(distance) },
        )
    }

    /// For a number that is made of it and of `other`, and no longer tells where the space lies.
    fn relative(self, bounds: Bounds, other: Offset) -> Content {
        let distance = Distance::Within(Source::Space(self.space)).or(self.offset.distance).or(other.distance);
        Content::Offset(Offset { bounds, distance })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    /// Nothing has reached it.
    Unset,
    /// Both an offset and null.
    Zero,
    Offset(Offset),
    Address(Address),
}

impl Content {
    /// Whatever a value of this type can hold.
    pub fn any(number: Value, distance: Distance) -> Self {
        Self::Offset(Offset { bounds: Bounds::of_type(number), distance })
    }

    pub fn of_constant(number: Value) -> Self {
        match number.as_signed_integer() {
            Some(0) => Self::Zero,
            Some(known) => Self::Offset(Offset { bounds: Bounds::exactly(known), distance: Distance::NONE }),
            None => Self::any(number, Distance::NONE),
        }
    }

    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unset, only) | (only, Self::Unset) => only,
            (Self::Zero, Self::Zero) => Self::Zero,
            (Self::Zero, Self::Address(address)) | (Self::Address(address), Self::Zero) => {
                Self::Address(Address { may_be_null: true, ..address })
            }
            (Self::Address(first), Self::Address(second)) if first.space == second.space => Self::Address(Address {
                offset: first.offset.or(second.offset),
                has_small_steps: first.has_small_steps && second.has_small_steps,
                may_be_null: first.may_be_null || second.may_be_null,
                may_be_number: first.may_be_number || second.may_be_number,
                ..first
            }),
            _ => Self::Offset(self.as_offset().or(other.as_offset())),
        }
    }

    fn as_offset(self) -> Offset {
        match self {
            Self::Zero => Offset::ZERO,
            Self::Offset(offset) => offset,
            _ => Offset::UNKNOWN,
        }
    }

    /// That of an operation on integers.
    pub fn computed(result: Value, inputs: &[Self]) -> Self {
        use Opcode::*;
        if inputs.is_empty() || inputs.contains(&Self::Unset) {
            return Self::Unset;
        }
        let offsets = || inputs.iter().map(|input| input.as_offset());
        let of_offsets = || {
            let (first, last) = (inputs[0].as_offset(), inputs[inputs.len() - 1].as_offset());
            let distance = offsets().fold(Distance::NONE, |all, offset| all.or(offset.distance));
            Self::Offset(Offset { distance, ..first.after(result, last) })
        };
        let (address, other) = match (result.operation(), inputs) {
            (Some(Sub), &[Self::Address(first), Self::Address(second)])
                if first.space == second.space
                    && first.space != Address::SOME_SPACE
                    && !first.may_be_null
                    && !second.may_be_null =>
            {
                return first.relative(Bounds::ANY, second.offset);
            }
            (_, [Self::Address(_), Self::Address(_)]) => return of_offsets(),
            (_, &[Self::Address(address), other]) | (Some(Add | And | Or | Xor), &[other, Self::Address(address)]) => {
                (address, other.as_offset())
            }
            _ => return of_offsets(),
        };
        match result.operation() {
            Some(Add | Sub) => address.moved(other.bounds, address.offset.after(result, other)),
            Some(And) if other.bounds.is_aligning_mask() => address.moved_in_page(other),
            Some(Or | Xor) if other.bounds.is_within_page() => address.moved_in_page(other),
            Some(And) if other.bounds.is_within_page() => {
                address.relative(Bounds::of_result(result, Bounds::ANY, other.bounds), other)
            }
            _ => of_offsets(),
        }
    }
}
