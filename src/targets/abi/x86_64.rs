//! System V's rules, without AVX. Up to 16 bytes travel in registers, 8 in each, and the rest on the stack.

use super::members::{Member, members};
use super::passing::HIDDEN_MEMBERS;
use super::{CType, Classifier, Indirection, Passing, Piece, Unknown};
use crate::llvm::Type;

pub const INTEGER_REGISTERS: u64 = 6;
pub const FLOAT_REGISTERS: u64 = 8;

const WORD: u64 = 8;

pub fn result<'c>(classifier: &mut Classifier<'_, 'c>, value: CType<'c>) -> Result<Passing<'c>, Unknown> {
    Ok(match in_registers(classifier, value)?.as_deref() {
        Some(&[only]) => Passing::as_one(only),
        Some(pair) => Passing::as_one(value.ty.context().literal_struct(pair, false)),
        None if !value.ty.is_aggregate() => Passing::as_one(value.ty),
        None => {
            classifier.integer_registers -= 1;
            classifier.indirect(Indirection::Sret, value.alignment)
        }
    })
}

pub fn argument<'c>(classifier: &mut Classifier<'_, 'c>, value: CType<'c>) -> Result<Passing<'c>, Unknown> {
    let size = classifier.size(value.ty);
    if let Some(types) = in_registers(classifier, value)? {
        let is_float = |ty: &&Type| ty.is_float() || ty.is_vector();
        let floats = types.iter().filter(is_float).count() as u64;
        let integers: u64 = types.iter().filter(|ty| !is_float(ty)).map(|&ty| classifier.size(ty).div_ceil(WORD)).sum();
        if integers <= classifier.integer_registers && floats <= classifier.float_registers {
            classifier.integer_registers -= integers;
            classifier.float_registers -= floats;
            return Ok(Passing::in_pieces(
                (0..).zip(types).map(|(word, ty)| Piece { offset: word * WORD, ty }).collect(),
            ));
        }
    }
    // The back end puts what it has a register for in the right place on the stack too.
    let has_register = if value.ty.is_vector() { size == 2 * WORD } else { !value.ty.is_aggregate() };
    Ok(if has_register {
        Passing::as_one(value.ty)
    } else if classifier.integer_registers == 0 && size <= WORD && value.alignment <= WORD {
        Passing::as_one(classifier.integer(size))
    } else {
        classifier.indirect(Indirection::Byval, value.alignment.max(WORD))
    })
}

/// The type for each register, unless the value belongs in memory.
fn in_registers<'c>(classifier: &Classifier<'_, 'c>, value: CType<'c>) -> Result<Option<Vec<Type<'c>>>, Unknown> {
    let (module, size) = (classifier.module, classifier.size(value.ty));
    // clang has a class for C's `_Float16`, and none for OpenCL's `half`.
    let lacks_class = |ty: Type<'c>| classifier.dialect.is_opencl && ty == ty.context().half_type();
    if !value.ty.is_aggregate() && !value.ty.is_vector() {
        return Ok((!lacks_class(value.ty)).then(|| vec![value.ty]));
    }
    if size > 2 * WORD {
        return Ok(None);
    }
    let members = members(module, value);
    let is_for_memory = |&Member { place: Piece { offset, ty }, .. }: &Member<'c>| {
        offset % module.alignment_of(ty) != 0 || lacks_class(ty) || ty == ty.context().double_type().vector_of(1)
    };
    match &members[..] {
        _ if members.iter().any(is_for_memory) => return Ok(None),
        _ if value.has_union => return Err(HIDDEN_MEMBERS),
        [only] if classifier.size(only.place.ty) == 2 * WORD => return Ok(Some(vec![only.place.ty])),
        _ => {}
    }

    let mut types = Vec::new();
    for start in (0..size).step_by(WORD as usize) {
        let inside: Vec<&Member> = members.iter().filter(|member| member.place.offset / WORD == start / WORD).collect();
        let is_integer = |ty: Type<'c>| if ty.is_vector() { classifier.size(ty) < WORD } else { !ty.is_float() };
        // A bit-field without a name adds no alignment, and in C it is not alone.
        let has_member = value.alignment > 1 || !value.filler.has_classes;
        let is_whole = size <= WORD && has_member && inside.iter().all(|member| is_integer(member.place.ty));
        let is_real = |member: &Member| member.is_certain && (!member.may_be_unnamed || is_whole);
        // One integer decides, whatever else shares its register.
        types.push(if inside.iter().any(|member| is_real(member) && is_integer(member.place.ty)) {
            integer_word(classifier, &inside, start, size)
        } else if inside.is_empty() || inside.iter().any(|member| !is_real(member)) {
            return Err(HIDDEN_MEMBERS);
        } else {
            float_word(classifier, value.ty, start)
        });
    }
    // The second has to start at byte 8 of the pair that a result is.
    if let [first, second] = types[..]
        && classifier.size(first).next_multiple_of(module.alignment_of(second)) != WORD
    {
        types[0] = if first.scalar().is_float() { first.context().double_type() } else { classifier.integer(WORD) };
    }
    Ok(Some(types))
}

/// A member that has the register to itself keeps its type.
fn integer_word<'c>(classifier: &Classifier<'_, 'c>, inside: &[&Member<'c>], start: u64, size: u64) -> Type<'c> {
    match inside {
        [only] if only.place.offset == start && !only.place.ty.is_vector() => only.place.ty,
        _ => classifier.integer(WORD.min(size - start)),
    }
}

fn float_word<'c>(classifier: &Classifier<'_, 'c>, whole: Type<'c>, start: u64) -> Type<'c> {
    let (context, left) = (whole.context(), classifier.size(whole) - start);
    let at = |offset| (offset < left).then(|| float_at(classifier, whole, start + offset)).flatten();
    let Some(first) = at(0).filter(|first| first.primitive_bits() < 64) else { return context.double_type() };
    let is_half = |ty: Type| ty.primitive_bits() == 16;
    match (if is_half(first) { at(2) } else { None }, at(4)) {
        (None, None) => first,
        (Some(second), None) if is_half(second) => first.vector_of(2),
        (Some(_), _) => first.vector_of(4),
        (None, Some(second)) if is_half(first) && is_half(second) => first.vector_of(4),
        (None, Some(second)) if is_half(first) || is_half(second) => context.half_type().vector_of(4),
        (None, Some(_)) => first.vector_of(2),
    }
}

/// The floating-point member that starts at `offset`. As in clang, the padding after an array counts as more elements.
fn float_at<'c>(classifier: &Classifier<'_, 'c>, mut ty: Type<'c>, mut offset: u64) -> Option<Type<'c>> {
    while ty.is_aggregate() {
        if ty.is_struct() {
            let starts =
                (0..).zip(ty.subtypes()).map(|(index, &field)| (field, classifier.module.offset_in(ty, index)));
            let (field, start) = starts.take_while(|&(_, start)| start <= offset).last()?;
            (ty, offset) = (field, offset - start);
        } else {
            ty = ty.subtypes()[0];
            offset = offset.checked_rem(classifier.size(ty))?;
        }
    }
    Some(ty).filter(|ty| offset == 0 && ty.is_float())
}
