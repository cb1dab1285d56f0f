//! The numbers, pointers and vectors that an aggregate is made of.

use super::{CType, Piece};
use crate::llvm::{Module, Type};

pub struct Member<'c> {
    pub place: Piece<'c>,
    /// clang writes padding, and an empty class, as bytes. Those look like members and are none.
    pub is_certain: bool,
}

/// The members in the order of their offsets. It takes time for each, so `ty` should be small.
pub fn members_of<'c>(module: &Module<'c>, ty: Type<'c>) -> Vec<Piece<'c>> {
    let value = CType { ty, alignment: 1, has_union: false, is_cpp: false };
    members(module, value).into_iter().map(|member| member.place).collect()
}

pub fn members<'c>(module: &Module<'c>, value: CType<'c>) -> Vec<Member<'c>> {
    let (mut pending, mut found) =
        (vec![Member { place: Piece { offset: 0, ty: value.ty }, is_certain: true }], Vec::new());
    while let Some(whole) = pending.pop() {
        let Piece { offset, ty } = whole.place;
        if !ty.is_aggregate() {
            found.push(whole);
        } else if module.size_of(ty) > Some(0) {
            pending.extend((0..).zip(ty.elements()).map(|(index, element)| Member {
                place: Piece { offset: offset + module.offset_in(ty, index), ty: element },
                is_certain: whole.is_certain && !may_be_filler(module, value, ty, index),
            }));
        }
    }
    found.reverse();
    found
}

pub fn may_have_filler<'c>(module: &Module<'c>, value: CType<'c>) -> bool {
    members(module, value).iter().any(|member| !member.is_certain)
}

/// Whether clang may have put the element `index` into `parent`, a part of `value`, with no member behind it.
pub fn may_be_filler<'c>(module: &Module<'c>, value: CType<'c>, parent: Type<'c>, index: u32) -> bool {
    let is_byte = |ty: Type| !ty.is_vector() && ty.scalar_bits() == Some(8);
    let Some(&field) = parent.subtypes().get(index as usize).filter(|_| parent.is_struct()) else { return false };
    let is_bytes = is_byte(field) || (field.is_aggregate() && !field.is_struct() && is_byte(field.subtypes()[0]));
    if !is_bytes || index == 0 {
        // C++ gives bytes to an empty class, and to an empty first member.
        return is_bytes && value.is_cpp && is_byte(field) == (parent.subtypes().len() == 1);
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
    let strictest = value.alignment.max(module.alignment_of(parent)).min(1 << end.trailing_zeros().min(32));
    end - start < strictest && start.next_multiple_of(own_alignment) < end
}
