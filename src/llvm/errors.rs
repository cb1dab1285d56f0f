//! LLVM's string errors, with a code of ours in them.

use super::ffi::Slice;
use llvm_sys::error::LLVMErrorRef;
use std::ffi::CStr;

// SAFETY: `las_error_code` takes a live error.
unsafe extern "C" {
    safe fn las_error_with_code(code: u32, message: Slice<u8>) -> LLVMErrorRef;
    fn las_error_code(error: LLVMErrorRef) -> u32;
}

/// `code` is not 0.
pub fn with_code(code: u32, message: &CStr) -> LLVMErrorRef {
    las_error_with_code(code, Slice::new(message.to_bytes()))
}

/// Gives `None` unless `with_code` made the error.
///
/// # Safety
///
/// `error` is live.
pub unsafe fn code_of(error: LLVMErrorRef) -> Option<u32> {
    // SAFETY: by this function's contract.
    Some(unsafe { las_error_code(error) }).filter(|&code| code != 0)
}
