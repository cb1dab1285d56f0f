//! The C ABI. cbindgen turns it, with its comments, into `include/llvm_addrspaces.h`.

#![allow(non_snake_case, non_upper_case_globals, reason = "the names follow LLVM-C")]

#[cfg(not(julia_passes_only))]
mod base_pointers;
mod blocks;
mod boundary;
mod callbacks;
#[cfg(not(julia_passes_only))]
mod derived;
mod errors;
#[cfg(not(julia_passes_only))]
mod integers;
mod julia_names;
mod kernels;
mod managers;
#[cfg(not(julia_passes_only))]
mod moves;
#[cfg(not(julia_passes_only))]
mod narrow;
mod pipelines;
mod plugin;
mod propagate;
mod remove;
mod reports;
#[cfg(not(julia_passes_only))]
mod retarget;
mod strings;

use crate::llvm::{host::Library, version};
use crate::{Error, ErrorKind};
use boundary::{check_flags, guarded, guarded_void, non_null, on_module, text_of, try_guarded};
use errors::{caught, error_for};
use llvm_sys::error::LLVMErrorRef;
use std::ffi::c_uint;

/// The major version of LLVM that this library was built for.
#[unsafe(no_mangle)]
pub extern "C" fn LLVMAddrspacesGetLLVMMajor() -> c_uint {
    version::MAJOR
}

/// Fails if the library runs in another major version of LLVM than it was built for, or is linked to another copy of
/// LLVM than the one among the program's global symbols. Every entry point checks that.
///
/// `ContextCreate` is null, or the address of the caller's own `LLVMContextCreate`. That takes the place of the global
/// symbols, so it also finds a second LLVM in a host that hides its own. After a success, other calls ignore them too.
#[unsafe(no_mangle)]
pub extern "C" fn LLVMAddrspacesCheckLLVM(ContextCreate: LLVMAddrspacesContextCreateFn) -> LLVMErrorRef {
    let Some(theirs) = ContextCreate.map(Library::of) else { return guarded(|| Ok(())) };
    error_for(theirs, caught(|| theirs.check_declared().map_err(|problem| Error::new(ErrorKind::WrongLlvm, problem))))
}

/// The type of `LLVMContextCreate`.
pub type LLVMAddrspacesContextCreateFn = Option<unsafe extern "C" fn() -> llvm_sys::prelude::LLVMContextRef>;
