//! The data layout of a module.

use super::ffi::{Sink, Slice, c_api, collect_text};
use super::module::RawModule;
use super::{Module, Type, version};
use llvm_sys::core::LLVMGetDataLayoutStr;
use std::ffi::{CStr, CString};

/// How the pointers of one address space are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct PointerLayout {
    pub bits: u32,
    pub index_bits: u32,
    pub align_bytes: u32,
    pub non_integral: bool,
    /// Whether a pointer has bits that memory keeps elsewhere, as the layout's `pe` says.
    pub has_external_state: bool,
    /// What the layout's `po` says.
    pub null_is_all_ones: bool,
}

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_pointer_layout(module: RawModule, space: u32) -> PointerLayout;
    safe fn las_size_and_alignment(module: RawModule, ty: Type, alignment: &mut u64) -> u64;
    safe fn las_field_offset(module: RawModule, ty: Type, field: u32) -> u64;
    safe fn las_has_fixed_size(module: RawModule, ty: Type) -> bool;
    safe fn las_layout_problem(layout: Slice<u8>, problem: &mut Sink<u8>);
    safe fn las_default_spaces(module: RawModule, spaces: &mut [u32; 3]);
}

impl Module<'_> {
    pub(crate) fn data_layout(&self) -> String {
        // SAFETY: the module owns the string, which is copied at once.
        unsafe { CStr::from_ptr(LLVMGetDataLayoutStr(self.handle.raw())) }.to_string_lossy().into_owned()
    }

    /// Takes a well-formed layout: LLVM ends the process on any other.
    pub(in crate::edit) fn set_data_layout(&self, layout: &str) {
        let layout = CString::new(layout).expect("a data layout holds no NUL");
        c_api!(LLVMSetDataLayout(self.handle, layout.as_c_str()))
    }

    /// `set_data_layout` for any text. An error says what is wrong with it.
    pub(in crate::edit) fn try_set_data_layout(&self, layout: &str) -> Result<(), String> {
        match collect_text(|problem| las_layout_problem(Slice::new(layout.as_bytes()), problem)) {
            _ if layout.contains('\0') => return Err("it holds a NUL".into()),
            problem if problem.is_empty() => self.set_data_layout(layout),
            problem => return Err(problem),
        }
        Ok(())
    }

    pub(crate) fn pointer_layout(&self, space: u32) -> PointerLayout {
        las_pointer_layout(self.handle, space)
    }

    pub(crate) fn null_is_all_ones(&self, space: u32) -> bool {
        version::MAY_HAVE_OTHER_NULL && self.pointer_layout(space).null_is_all_ones
    }

    /// The spaces of allocas, of functions and of variables.
    pub(crate) fn default_spaces(&self) -> [u32; 3] {
        let mut spaces = [0; 3];
        las_default_spaces(self.handle, &mut spaces);
        spaces
    }

    /// In bytes, with padding, unless the type is scalable or has no size. LLVM recurses into it, as its verifier does.
    pub(crate) fn size_of(&self, ty: Type) -> Option<u64> {
        las_has_fixed_size(self.handle, ty).then(|| las_size_and_alignment(self.handle, ty, &mut 1))
    }

    /// The ABI alignment in bytes. LLVM recurses, as for `size_of`.
    pub(crate) fn alignment_of(&self, ty: Type) -> u64 {
        let mut alignment = 1;
        las_size_and_alignment(self.handle, ty, &mut alignment);
        alignment
    }

    /// Where an element starts in a struct or an array that has a `size_of`.
    pub(crate) fn offset_in(&self, ty: Type, index: u32) -> u64 {
        debug_assert!(ty.is_aggregate() && self.size_of(ty).is_some());
        match ty.is_struct() {
            true => las_field_offset(self.handle, ty, index),
            false => self.size_of(ty.subtypes()[0]).unwrap_or(0).wrapping_mul(index.into()),
        }
    }

    /// In bytes, with padding. For types that are neither structs nor arrays, since LLVM recurses on those.
    pub(crate) fn size_and_alignment(&self, ty: Type) -> (u64, u64) {
        assert!(!ty.is_aggregate());
        let mut alignment = 1;
        (las_size_and_alignment(self.handle, ty, &mut alignment), alignment)
    }
}
