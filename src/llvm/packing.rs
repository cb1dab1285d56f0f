//! LLVM's search for a tight layout of fields.

use super::ffi::{Sink, Slice, collect};

/// In bytes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PackedField {
    size: u64,
    alignment: u64,
    is_fixed: bool,
    /// It counts only for a fixed field.
    offset: u64,
}

impl PackedField {
    pub fn free(size: u64, alignment: u64) -> Self {
        Self { size, alignment, is_fixed: false, offset: 0 }
    }

    pub fn fixed(size: u64, alignment: u64, offset: u64) -> Self {
        Self { size, alignment, is_fixed: true, offset }
    }
}

// SAFETY: see the contract in mod.rs. `pack_fields` checks what LLVM asks of the fields.
unsafe extern "C" {
    fn las_pack_fields(fields: Slice<PackedField>, offsets: &mut Sink<u64>);
}

/// The offset of each field. None is empty, and the fixed ones come first, in ascending order.
pub fn pack_fields(fields: &[PackedField]) -> Vec<u64> {
    let is_sound = |field: &PackedField| {
        field.size > 0
            && field.alignment.is_power_of_two()
            && (!field.is_fixed || field.offset.is_multiple_of(field.alignment))
    };
    let follows = |first: &PackedField, next: &PackedField| {
        !next.is_fixed || (first.is_fixed && first.offset + first.size <= next.offset)
    };
    assert!(fields.iter().all(is_sound) && fields.is_sorted_by(follows));
    // SAFETY: by the check above.
    collect(|offsets| unsafe { las_pack_fields(Slice::new(fields), offsets) })
}
