//! Gives a value in the type that its user wants.

use crate::analysis::generic::{Leaves, MAY_BE_NULL, Origin};
use crate::analysis::{Flow, Source, flow_of, trail};
use crate::llvm::{Builder, Type, Value, ValueKind};
use crate::rewrite::guard_null;
use crate::targets::Generic;

pub struct Converter<'a, 'c> {
    pub generic: Generic<'a, 'c>,
    pub leaves: &'a Leaves<'a, 'c>,
    pub builder: Builder<'c>,
}

impl<'c> Converter<'_, 'c> {
    /// `value` has its new type. It had the type `old`, whose leaves have `origins`. `Leaves` bounds the recursion.
    pub fn convert(&self, value: Value<'c>, old: Type<'c>, origins: &[Origin], ty: Type<'c>) -> Value<'c> {
        let is_blank = !ty.is_aggregate() && origins.first().is_some_and(|origin| origin.is_blank());
        let space = ty.scalar_space().filter(|&space| space != self.generic.space);
        let is_elsewhere =
            space.zip(origins.first()).is_some_and(|(space, origin)| origin.source != Source::Space(space));
        match value.kind() {
            _ if value.ty() == ty && (value.is_constant() || !is_blank) => value,
            ValueKind::Undef => ty.undef(),
            ValueKind::Poison => ty.poison(),
            _ if is_blank => self.generic.null_in(ty),
            // Only a field that is about to be overwritten is wanted in another space than its own.
            _ if is_elsewhere => ty.poison(),
            _ if ty.is_aggregate() => self.aggregate(value, old, origins, ty),
            _ if value.is_constant() => narrow_constant(self.generic, value, ty),
            _ if flow_of(value) == Flow::SpaceCast && value.operand(0).ty().scalar_space() == ty.scalar_space() => {
                self.builder.cast(value.operand(0), ty)
            }
            _ => self.cast(value, origins, ty),
        }
    }

    fn cast(&self, value: Value<'c>, origins: &[Origin], ty: Type<'c>) -> Value<'c> {
        let cast = self.builder.cast(value, ty);
        let may_be_other_null = |origin: &Origin| match origin.source {
            Source::Space(space) if origin.may_be_null() && !self.generic.has_same_null(space) => Some(space),
            _ => None,
        };
        let is_cast_back = ty.scalar_space() == Some(self.generic.space);
        let space = origins.first().filter(|_| is_cast_back).and_then(may_be_other_null);
        let Some((instruction, space)) = cast.as_instruction().zip(space) else { return cast };
        // A second run must know what this one knew of null, where that decides what can be narrowed.
        instruction.set_attachment(ty.context().metadata_kind(MAY_BE_NULL), Some(ty.context().empty_node()));
        if self.generic.cast_loses_null(space) { guard_null(self.generic.target, instruction) } else { cast }
    }

    fn aggregate(&self, value: Value<'c>, old: Type<'c>, origins: &[Origin], ty: Type<'c>) -> Value<'c> {
        let elements = (0..).zip(self.leaves.elements(old).zip(ty.elements())).map(|(index, ((old, first), ty))| {
            let element = value.constant_element(index).unwrap_or_else(|| self.builder.part(value, index));
            self.convert(element, old, &origins[first as usize..][..self.leaves.count(old) as usize], ty)
        });
        let elements: Vec<Value> = elements.collect();
        if elements.iter().all(|element| element.is_constant()) {
            return ty.constant_of(&elements);
        }
        (0..).zip(elements).fold(ty.poison(), |whole, (index, element)| self.builder.with_part(whole, index, element))
    }
}

/// A constant pointer, or a vector of them, in the space that it was cast from.
pub fn narrow_constant<'c>(generic: Generic<'_, 'c>, constant: Value<'c>, ty: Type<'c>) -> Value<'c> {
    if constant.ty().scalar_space() != Some(generic.space) || ty.scalar_space() == Some(generic.space) {
        constant.constant_pointer_cast(ty)
    } else if constant.kind() == ValueKind::Aggregate {
        ty.constant_of(&constant.parts().map(|lane| narrow_lane(generic, lane, ty.scalar())).collect::<Vec<_>>())
    } else {
        constant.splat_value().map_or_else(
            || narrow_lane(generic, constant, ty),
            |lane| narrow_lane(generic, lane, ty.scalar()).constant_spread(ty),
        )
    }
}

/// Builds the offsets of a constant again, on top of the pointer that was cast.
fn narrow_lane<'c>(generic: Generic<'_, 'c>, constant: Value<'c>, ty: Type<'c>) -> Value<'c> {
    let space = ty.scalar_space().expect("the type is a pointer's");
    let mut steps: Vec<Value> = trail(constant, Flow::only_offsets).collect();
    let start = steps.pop().unwrap_or(constant);
    let mut new = match start.kind() {
        ValueKind::Undef | ValueKind::Poison => return ty.undef(),
        _ if Origin::of_constant(start, generic).is_ok_and(Origin::is_blank) => {
            return generic.null_in(ty);
        }
        _ => start.operand(0).constant_pointer_cast(start.ty().in_space(space)),
    };
    while let Some(old) = steps.pop() {
        let parts: Vec<Value> = [new].into_iter().chain(old.parts().skip(1)).collect();
        new = old.rebuilt(old.ty().in_space(space), old.part_type(), &parts);
    }
    new.constant_pointer_cast(ty)
}
