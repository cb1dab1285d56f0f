//! Arm's rules for 64 bits. Up to four floats or vectors of one kind travel in their own registers, other aggregates of up
//! to 16 bytes as integers, and the rest by address.

use super::members::{may_be_filler, members};
use super::passing::HIDDEN_MEMBERS;
use super::{CType, Classifier, Indirection, Passing, Piece, Unknown};
use crate::graph::post_order;
use crate::llvm::Type;

const WORD: u64 = 8;
const WIDEST_VECTOR: u64 = 16;
const MOST_MEMBERS: u64 = 4;

/// From this version, clang passes a struct of pointers as pointers, unless they are OpenCL's.
const KEEPS_POINTERS_FROM: u32 = 21;

pub fn result<'c>(classifier: &Classifier<'_, 'c>, value: CType<'c>) -> Result<Passing<'c>, Unknown> {
    let size = classifier.size(value.ty);
    Ok(match size {
        _ if !value.ty.is_aggregate() && size <= WIDEST_VECTOR => Passing::as_one(value.ty),
        _ if as_array(classifier, value)?.is_some() => Passing::as_one(value.ty),
        ..=WORD => Passing::as_one(classifier.integer(size)),
        9..=16 => Passing::as_one(as_integers(classifier, size, value.alignment)),
        _ => classifier.indirect(Indirection::Sret, alignment(classifier, value)?),
    })
}

pub fn argument<'c>(classifier: &Classifier<'_, 'c>, value: CType<'c>, is_apple: bool) -> Result<Passing<'c>, Unknown> {
    let (ty, size, word) = (value.ty, classifier.size(value.ty), classifier.integer(4));
    let by_address = || Ok(classifier.indirect(Indirection::Plain, alignment(classifier, value)?));
    if ty.is_vector() {
        return match size {
            ..WORD => Ok(Passing::as_one(word)),
            WORD..=WIDEST_VECTOR if ty.lanes().is_power_of_two() => Ok(Passing::as_one(ty)),
            WORD..=WIDEST_VECTOR => Ok(Passing::as_one(word.vector_of(size as u32 / 4))),
            _ => by_address(),
        };
    }
    if !ty.is_aggregate() {
        return Ok(Passing::as_one(ty));
    }
    let array = as_array(classifier, value)?;
    if array.is_none() && size > 16 {
        return by_address();
    }
    // An attribute on a member counts here, and one on the struct does not.
    let own_alignment = classifier.module.alignment_of(ty).min(value.alignment);
    if !is_apple && value.alignment >= 16 && own_alignment < 16 {
        return Err("has an `aligned` attribute, and the IR does not show on what");
    }
    if let Some(array) = array {
        let stack_alignment = (!is_apple).then_some(own_alignment.clamp(WORD, 16));
        return Ok(Passing::Direct { pieces: vec![Piece { offset: 0, ty: array }], stack_alignment });
    }
    let members = members(classifier.module, value);
    let has_only_pointers = members.iter().all(|member| member.place.ty.space() == Some(0));
    let mut integers = as_integers(classifier, size, value.alignment);
    let keeps_pointers = classifier.dialect.clang >= KEEPS_POINTERS_FROM && !classifier.dialect.is_opencl;
    if has_only_pointers && keeps_pointers && value.alignment < 16 {
        integers = if size == WORD { members[0].place.ty } else { members[0].place.ty.array_of(2) };
    }
    Ok(Passing::as_one(integers))
}

fn as_integers<'c>(classifier: &Classifier<'_, 'c>, size: u64, alignment: u64) -> Type<'c> {
    match size {
        _ if alignment >= 16 => classifier.integer(16),
        ..=WORD => classifier.integer(WORD),
        _ => classifier.integer(WORD).array_of(2),
    }
}

/// The array for an aggregate of a few floats of one type, or of a few vectors of one size.
fn as_array<'c>(classifier: &Classifier<'_, 'c>, value: CType<'c>) -> Result<Option<Type<'c>>, Unknown> {
    let size = classifier.size(value.ty);
    if !value.ty.is_aggregate() || size > MOST_MEMBERS * WIDEST_VECTOR {
        return Ok(None);
    }
    let members = members(classifier.module, value);
    let mut types = members.iter().filter(|member| member.is_certain).map(|member| member.place.ty);
    let Some(first) = types.next() else { return Err(HIDDEN_MEMBERS) };
    let each = classifier.size(first);
    let is_alike = |other: Type<'c>| other.is_vector() == first.is_vector() && classifier.size(other) == each;
    let is_fit = |ty: Type<'c>| ty.is_float() || (ty.is_vector() && [WORD, WIDEST_VECTOR].contains(&each));
    let count = 1 + types.clone().count() as u64;
    if !is_fit(first) || !types.all(|other| is_fit(other) && is_alike(other)) {
        return Ok(None);
    }
    if value.has_union {
        return Err(HIDDEN_MEMBERS);
    }
    let element = if first.is_vector() { first.scalar().vector_of(first.lanes().next_power_of_two()) } else { first };
    Ok((count <= MOST_MEMBERS && count * each == size).then(|| element.array_of(count as u32)))
}

/// clang aligns a wide vector to 16 bytes here, and LLVM's layout to its size.
fn alignment<'c>(classifier: &Classifier<'_, 'c>, value: CType<'c>) -> Result<u64, Unknown> {
    let (module, parts) = (classifier.module, post_order([value.ty], Type::parts));
    if !parts.iter().any(|&part| part.is_vector() && classifier.size(part) > WIDEST_VECTOR) {
        return Ok(value.alignment);
    }
    let has_other_layout = |ty: Type<'c>| {
        let is_member = |&(index, _): &(u32, _)| !may_be_filler(module, value, ty, index);
        let mut members = (0..).zip(ty.parts()).filter(is_member);
        if ty.is_packed() {
            return members.count() < ty.subtypes().len();
        }
        let mut end = 0u64;
        let moves = |(index, field): (u32, Type<'c>)| {
            let start = end.next_multiple_of(module.alignment_of(field).min(WIDEST_VECTOR));
            end = start + classifier.size(field);
            start != module.offset_in(ty, index)
        };
        // It does no harm if the caller's copy is longer than the callee thinks.
        let may_shrink = ty == value.ty && classifier.is_caller;
        members.any(moves)
            || (end.next_multiple_of(module.alignment_of(ty).min(WIDEST_VECTOR)) != classifier.size(ty) && !may_shrink)
    };
    if parts.into_iter().filter(|part| part.is_struct()).any(has_other_layout) {
        return Err("has a vector of more than 16 bytes, around which clang lays out a struct differently there");
    }
    Ok(value.alignment.min(WIDEST_VECTOR))
}
