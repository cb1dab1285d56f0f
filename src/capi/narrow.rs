//! The direct call that narrows generic pointers.

use super::check_flags;
use super::reports::{LLVMAddrspacesReportRef, with_report};
use crate::{Error, NarrowOptions, narrow_addrspaces};
use llvm_sys::error::LLVMErrorRef;
use llvm_sys::prelude::LLVMModuleRef;
use std::ffi::c_uint;

/// In place of a number, asks for its default.
pub const LLVMAddrspacesDefault: c_uint = 0xFFFF_FFFF;

/// Flag: send calls of OpenCL's builtins to the overload for the real space, and answer `to_global` and its kin.
pub const LLVMAddrspacesNarrowBuiltins: c_uint = 512;

/// Flag: refuse if a generic pointer would remain.
pub const LLVMAddrspacesNarrowComplete: c_uint = 1024;

fn options_from(generic: c_uint, clone_limit: c_uint, flags: c_uint) -> Result<NarrowOptions, Error> {
    check_flags(flags, LLVMAddrspacesNarrowBuiltins | LLVMAddrspacesNarrowComplete)?;
    let mut options = NarrowOptions::default()
        .builtins(flags & LLVMAddrspacesNarrowBuiltins != 0)
        .complete(flags & LLVMAddrspacesNarrowComplete != 0);
    if generic != LLVMAddrspacesDefault {
        options = options.generic(generic);
    }
    Ok(if clone_limit == LLVMAddrspacesDefault { options } else { options.clone_limit(clone_limit) })
}

/// Gives each pointer in the space `Generic` the type of the space that it really points into, across calls.
///
/// A function gets at most `CloneLimit` copies. With `LLVMAddrspacesDefault`, that is 16, and `Generic` is the target's.
/// `Flags` may be `LLVMAddrspacesNarrowBuiltins` and `LLVMAddrspacesNarrowComplete`. `Report` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesNarrow(
    M: LLVMModuleRef,
    Generic: c_uint,
    CloneLimit: c_uint,
    Flags: c_uint,
    Report: *mut LLVMAddrspacesReportRef,
) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    unsafe { with_report(M, Report, |module| narrow_addrspaces(module, &options_from(Generic, CloneLimit, Flags)?)) }
}
