//! The data layout of a module.

use super::Module;
use super::ffi::c_api;
use super::module::RawModule;
use llvm_sys::core::LLVMGetDataLayoutStr;
use std::ffi::{CStr, CString};

/// How the pointers of one address space are stored. Must match `PointerLayout` in types.cpp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct PointerLayout {
    pub bits: u32,
    pub index_bits: u32,
    pub align_bytes: u32,
    pub non_integral: bool,
}

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_pointer_layout(module: RawModule, space: u32) -> PointerLayout;
}

impl Module<'_> {
    pub(crate) fn data_layout(&self) -> String {
        // SAFETY: the module owns the string, which is copied at once.
        unsafe { CStr::from_ptr(LLVMGetDataLayoutStr(self.handle.raw())) }.to_string_lossy().into_owned()
    }

    /// Takes a well-formed layout: LLVM ends the process on any other.
    pub(crate) fn set_data_layout(&self, layout: &str) {
        let layout = CString::new(layout).expect("a data layout holds no NUL");
        c_api!(LLVMSetDataLayout(self.handle, layout.as_c_str()))
    }

    pub(crate) fn pointer_layout(&self, space: u32) -> PointerLayout {
        las_pointer_layout(self.handle, space)
    }
}
