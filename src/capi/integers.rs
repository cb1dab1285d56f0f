//! Direct calls that turn pointers into integers.

use super::{check_flags, on_module};
use crate::{Error, PtrsToIntsOptions, replace_ptrs_with_ints, verify_ptrs_as_ints};
use llvm_sys::error::LLVMErrorRef;
use llvm_sys::prelude::{LLVMBool, LLVMModuleRef};
use std::ffi::c_uint;

/// Flag: keep the signatures that other modules may rely on.
pub const LLVMAddrspacesKeepExternal: c_uint = 4;

fn options_from(flags: c_uint) -> Result<PtrsToIntsOptions, Error> {
    check_flags(flags, LLVMAddrspacesKeepExternal)?;
    Ok(PtrsToIntsOptions::default().keep_external(flags != 0))
}

/// Turns pointers into integers of their address space's width. `Flags` may be `LLVMAddrspacesKeepExternal`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesReplacePtrsWithInts(
    M: LLVMModuleRef,
    Flags: c_uint,
    Changed: *mut LLVMBool,
) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    unsafe { on_module(M, Changed, |module| replace_ptrs_with_ints(module, &options_from(Flags)?)) }
}

/// Fails unless the module has the form that `LLVMAddrspacesReplacePtrsWithInts` gives with these flags.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesVerifyPtrsAsInts(M: LLVMModuleRef, Flags: c_uint) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    unsafe {
        on_module(M, std::ptr::null_mut(), |module| verify_ptrs_as_ints(module, &options_from(Flags)?).map(|()| false))
    }
}
