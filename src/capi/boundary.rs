//! What every entry point does with its arguments, its errors and its panics.

use super::errors::{Failure, caught, error_for};
use crate::llvm::host::Library;
use crate::llvm::pass_manager::catch_panic;
use crate::passes::check_llvm;
use crate::{Error, Module};
use llvm_sys::error::LLVMErrorRef;
use llvm_sys::prelude::{LLVMBool, LLVMModuleRef};
use std::ffi::{CStr, c_char, c_uint};
use std::ptr::NonNull;

/// The body of every entry point: checks the LLVM, runs `work`, and keeps panics from crossing into C.
pub(super) fn try_guarded(work: impl FnOnce() -> Result<(), Error>) -> Result<(), Failure> {
    caught(|| check_llvm().and_then(|()| work()))
}

pub(super) fn guarded(work: impl FnOnce() -> Result<(), Error>) -> LLVMErrorRef {
    error_for(Library::presumed(), try_guarded(work))
}

/// For entry points whose signature, fixed by others, has no room for an error.
pub(super) fn guarded_void(work: impl FnOnce() -> Result<(), Error>) {
    if let Err((_, message)) = try_guarded(work) {
        let _ = catch_panic(|| eprintln!("error: {message}"));
    }
}

pub(super) fn non_null<T>(pointer: *mut T, name: &str) -> Result<NonNull<T>, Error> {
    NonNull::new(pointer).ok_or_else(|| Error::invalid(format!("the argument {name} is null")))
}

/// # Safety
///
/// `text` is null or a C string that outlives the result.
pub(super) unsafe fn text_of<'a>(text: *const c_char, name: &str) -> Result<&'a str, Error> {
    // SAFETY: by this function's contract.
    let text = unsafe { CStr::from_ptr(non_null(text.cast_mut(), name)?.as_ptr()) };
    text.to_str().map_err(|_| Error::invalid(format!("the argument {name} is not UTF-8")))
}

/// The body of the entry points that change a module and report whether they did.
///
/// # Safety
///
/// `module` is null or a module that nothing else is using, and `changed` is null or writable.
pub(super) unsafe fn on_module(
    module: LLVMModuleRef,
    changed: *mut LLVMBool,
    work: impl FnOnce(&mut Module) -> Result<bool, Error>,
) -> LLVMErrorRef {
    let mut answer = false;
    let error = guarded(|| {
        // SAFETY: by this function's contract.
        answer = work(&mut unsafe { Module::from_raw(non_null(module, "M")?.as_ptr()) })?;
        Ok(())
    });
    if !changed.is_null() {
        // SAFETY: by this function's contract.
        unsafe { changed.write(answer.into()) }
    }
    error
}

/// Rejects flags from a later release, which would otherwise be ignored in silence.
pub(super) fn check_flags(flags: c_uint, known: c_uint) -> Result<(), Error> {
    match flags & !known {
        0 => Ok(()),
        unknown => Err(Error::invalid(format!("unknown flags {unknown:#x}"))),
    }
}
