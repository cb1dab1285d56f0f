//! AMDGPU's rules. Structs travel in registers of 4 bytes for as long as a budget lasts, and then by address.

use super::members::{may_be_bit_field, may_be_filler};
use super::passing::HIDDEN_MEMBERS;
use super::{CType, Classifier, Indirection, Passing, Piece, Unknown};
use crate::graph::post_order;
use crate::llvm::Type;
use rustc_hash::FxHashMap;

pub const REGISTERS: u64 = 16;

/// From this version, clang passes a large struct `byref`.
const PASSES_BYREF_FROM: u32 = 18;

pub fn result<'c>(classifier: &Classifier<'_, 'c>, value: CType<'c>) -> Result<Passing<'c>, Unknown> {
    if let Some(ty) = only_member(classifier, value)?.or_else(|| packed(classifier, value.ty)) {
        return Ok(Passing::as_one(ty));
    }
    let fits = fits_in(classifier, value, [REGISTERS; 2])?;
    Ok(if fits { Passing::as_one(value.ty) } else { classifier.indirect(Indirection::Sret, value.alignment) })
}

pub fn argument<'c>(classifier: &mut Classifier<'_, 'c>, value: CType<'c>) -> Result<Passing<'c>, Unknown> {
    let (ty, needed) = (value.ty, registers_for(classifier, value));
    let (passing, spent) = if !ty.is_aggregate() {
        (Passing::as_one(ty), needed)
    } else if let Some(only) = only_member(classifier, value)? {
        // clang does not count these.
        (Passing::as_one(only), [0; 2])
    } else if let Some(words) = packed(classifier, ty) {
        (Passing::as_one(words), [classifier.size(ty).div_ceil(4); 2])
    } else if !fits_in(classifier, value, classifier.budgets)? {
        let kind = if classifier.dialect.clang >= PASSES_BYREF_FROM { Indirection::Byref } else { Indirection::Byval };
        (classifier.indirect(kind, value.alignment), [0; 2])
    } else if ty.is_struct() {
        let piece = |(index, &field)| Piece { offset: classifier.module.offset_in(ty, index), ty: field };
        (Passing::in_pieces((0..).zip(ty.subtypes()).map(piece).collect()), needed)
    } else {
        (Passing::as_one(ty), needed)
    };
    classifier.budgets = [0, 1].map(|reading| classifier.budgets[reading].saturating_sub(spent[reading]));
    Ok(passing)
}

/// The one number, pointer or vector that fills the value, or is it.
fn only_member<'c>(classifier: &Classifier<'_, 'c>, value: CType<'c>) -> Result<Option<Type<'c>>, Unknown> {
    let fills = |&first: &Type<'c>| classifier.size(first) == classifier.size(value.ty);
    let nested: Vec<Type> = std::iter::successors(Some(value.ty), |ty| ty.parts().next().filter(fills)).collect();
    let only = nested.last().copied().filter(|ty| !ty.is_aggregate());
    let may_be_empty = nested.iter().any(|&ty| may_be_filler(classifier.module, value, ty, 0));
    if only.is_some() && (value.has_union || may_be_empty) { Err(HIDDEN_MEMBERS) } else { Ok(only) }
}

/// The integers that hold a struct of up to 8 bytes.
fn packed<'c>(classifier: &Classifier<'_, 'c>, ty: Type<'c>) -> Option<Type<'c>> {
    match classifier.size(ty) {
        ..=2 => Some(classifier.integer(2)),
        3..=4 => Some(classifier.integer(4)),
        5..=8 => Some(classifier.integer(4).array_of(2)),
        _ => None,
    }
}

/// Whether a struct travels in registers, with its padding, given these `budgets`.
fn fits_in<'c>(classifier: &Classifier<'_, 'c>, value: CType<'c>, budgets: [u64; 2]) -> Result<bool, Unknown> {
    let [fewest, most] = registers_for(classifier, value);
    if fewest > budgets[0] {
        return Ok(false);
    }
    // clang pads a struct up to its size wherever an integer of its alignment would not reach that.
    let module = classifier.module;
    let has_other_padding = |ty: Type<'c>| {
        let Some(last) = (ty.subtypes().len() as u32).checked_sub(1).filter(|_| module.alignment_of(ty) > 8) else {
            return false;
        };
        let is_padded = may_be_filler(module, value, ty, last);
        let end =
            module.offset_in(ty, last) + if is_padded { 0 } else { classifier.size(ty.subtypes()[last as usize]) };
        let reach = end.next_multiple_of(module.alignment_of(classifier.integer(module.alignment_of(ty))));
        is_padded == (reach == classifier.size(ty))
    };
    let mut structs = post_order([value.ty], Type::parts).into_iter().filter(|ty| ty.is_struct());
    if most > budgets[1] || value.has_union || structs.any(has_other_padding) { Err(HIDDEN_MEMBERS) } else { Ok(true) }
}

/// The least and the most that clang's estimate can be. It counts no padding and no base, and each bit-field alone.
fn registers_for<'c>(classifier: &Classifier<'_, 'c>, value: CType<'c>) -> [u64; 2] {
    let mut counts = FxHashMap::<Type, [u64; 2]>::default();
    for ty in post_order([value.ty], |ty| ty.parts().filter(move |_| ty.is_struct())) {
        let count = if ty.is_struct() {
            (0..).zip(ty.parts()).fold([0u64; 2], |[fewest, most], (index, field)| {
                let may_be_base = value.filler.has_classes && field.is_struct() && fewest == 0;
                let may_count_nothing = may_be_base || may_be_filler(classifier.module, value, ty, index);
                let certain = if may_count_nothing { 0 } else { counts[&field][0] };
                let may_be_bit_fields = value.filler.has_bit_fields && may_be_bit_field(value.filler, field, index);
                let possible = if may_be_bit_fields { 8 * classifier.size(field) } else { counts[&field][1] };
                [fewest.saturating_add(certain), most.saturating_add(possible)]
            })
        } else if !ty.is_vector() {
            [classifier.size(ty).div_ceil(4); 2]
        } else if classifier.size(ty.scalar()) == 2 {
            [ty.lanes().div_ceil(2).into(); 2]
        } else {
            [classifier.size(ty.scalar()).div_ceil(4) * u64::from(ty.lanes()); 2]
        };
        counts.insert(ty, count);
    }
    counts[&value.ty]
}
