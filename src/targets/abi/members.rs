//! The numbers, pointers and vectors that an aggregate is made of.

use super::{CType, Filler, Piece};
use crate::llvm::{Module, Type};

pub struct Member<'c> {
    pub place: Piece<'c>,
    /// clang writes padding, and an empty class, as bytes. Those look like members and are none.
    pub is_certain: bool,
    /// A bit-field without a name looks like a member too.
    pub may_be_unnamed: bool,
}

/// The members in the order of their offsets. It takes time for each, so `ty` should be small.
pub fn members_of<'c>(module: &Module<'c>, ty: Type<'c>) -> Vec<Piece<'c>> {
    let value = CType { ty, alignment: 1, has_union: false, filler: Filler::NONE };
    members(module, value).into_iter().map(|member| member.place).collect()
}

pub fn members<'c>(module: &Module<'c>, value: CType<'c>) -> Vec<Member<'c>> {
    // rustc spells every struct as an array of bytes.
    let is_certain = !is_bytes(value.ty) || !value.ty.is_aggregate();
    let whole = Member { place: Piece { offset: 0, ty: value.ty }, is_certain, may_be_unnamed: false };
    let (mut pending, mut found) = (vec![whole], Vec::new());
    while let Some(whole) = pending.pop() {
        let Piece { offset, ty } = whole.place;
        if !ty.is_aggregate() {
            found.push(whole);
        } else if module.size_of(ty) > Some(0) {
            pending.extend((0..).zip(ty.elements()).map(|(index, element)| Member {
                place: Piece { offset: offset + module.offset_in(ty, index), ty: element },
                is_certain: whole.is_certain && !may_be_filler(module, value, ty, index),
                may_be_unnamed: if ty.is_struct() {
                    may_be_bit_field(value.filler, element, index)
                } else {
                    whole.may_be_unnamed
                },
            }));
        }
    }
    found.reverse();
    found
}

pub fn may_have_filler<'c>(module: &Module<'c>, value: CType<'c>) -> bool {
    members(module, value).iter().any(|member| !member.is_certain)
}

/// One byte, or an array of them.
fn is_bytes(ty: Type) -> bool {
    let element = if ty.is_aggregate() && !ty.is_struct() { ty.subtypes()[0] } else { ty };
    !element.is_vector() && element.scalar_bits() == Some(8)
}

pub fn may_be_bit_field(filler: Filler, field: Type, index: u32) -> bool {
    let bits = field.scalar_bits().filter(|_| !field.is_vector());
    let is_odd = bits.is_some_and(|bits| !bits.is_power_of_two());
    // An extension gives them to OpenCL too, where they fill a gap of up to three bytes after a member.
    let fills_a_gap = filler.padding > 0 && index > 0 && is_bytes(field) && (bits.is_some() || field.length() == 3);
    is_odd || fills_a_gap || (filler.has_bit_fields && (bits.is_some() || is_bytes(field)))
}

/// Whether clang may have put the element `index` into `parent`, a part of `value`, with no member behind it.
pub fn may_be_filler<'c>(module: &Module<'c>, value: CType<'c>, parent: Type<'c>, index: u32) -> bool {
    let Some(&field) = parent.subtypes().get(index as usize).filter(|_| parent.is_struct()) else { return false };
    if !is_bytes(field) || value.filler.padding == 0 {
        return false;
    }
    if value.filler.has_classes || index == 0 {
        return value.filler.has_classes;
    }
    // Padding leads up to an alignment that the types alone would not give.
    let start = module.offset_in(parent, index);
    let end = start + module.size_of(field).unwrap_or(0);
    let own_alignment = match parent.subtypes().get(index as usize + 1) {
        _ if parent.is_packed() => 1,
        Some(&next) => module.alignment_of(next),
        // At the end, clang counts only on the alignment of the widest integer.
        None => module.alignment_of(parent).min(8),
    };
    let strictest = value.filler.padding.max(module.alignment_of(parent)).min(1 << end.trailing_zeros().min(32));
    end - start < strictest && start.next_multiple_of(own_alignment) < end
}
