//! The C ABI. cbindgen turns it, with its comments, into `include/llvm_addrspaces.h`.

#![allow(non_snake_case, non_upper_case_globals, reason = "the names follow LLVM-C")]

mod base_pointers;
mod errors;
mod integers;
mod julia_names;
mod managers;
mod moves;
mod narrow;
mod plugin;
mod propagate;
mod remove;
mod reports;
mod retarget;

use crate::llvm::pass_manager::catch_panic;
use crate::llvm::{TargetMachine, host::Library, version};
use crate::passes::check_llvm;
use crate::{Error, ErrorKind, Module};
use errors::{Failure, caught, error_for};
use llvm_sys::error::LLVMErrorRef;
use llvm_sys::prelude::{LLVMBool, LLVMModuleRef};
use llvm_sys::target_machine::LLVMTargetMachineRef;
use reports::{LLVMAddrspacesReportRef, with_report};
use std::ffi::{CStr, c_char, c_uint};
use std::ptr::NonNull;

/// The body of every entry point: checks the LLVM, runs `work`, and keeps panics from crossing into C.
fn try_guarded(work: impl FnOnce() -> Result<(), Error>) -> Result<(), Failure> {
    caught(|| check_llvm().and_then(|()| work()))
}

fn guarded(work: impl FnOnce() -> Result<(), Error>) -> LLVMErrorRef {
    error_for(Library::presumed(), try_guarded(work))
}

/// For entry points whose signature, fixed by others, has no room for an error.
fn guarded_void(work: impl FnOnce() -> Result<(), Error>) {
    if let Err((_, message)) = try_guarded(work) {
        let _ = catch_panic(|| eprintln!("error: {message}"));
    }
}

fn non_null<T>(pointer: *mut T, name: &str) -> Result<NonNull<T>, Error> {
    NonNull::new(pointer).ok_or_else(|| Error::invalid(format!("the argument {name} is null")))
}

/// # Safety
///
/// `text` is null or a C string that outlives the result.
unsafe fn text_of<'a>(text: *const c_char, name: &str) -> Result<&'a str, Error> {
    // SAFETY: by this function's contract.
    let text = unsafe { CStr::from_ptr(non_null(text.cast_mut(), name)?.as_ptr()) };
    text.to_str().map_err(|_| Error::invalid(format!("the argument {name} is not UTF-8")))
}

/// The body of the entry points that change a module and report whether they did.
///
/// # Safety
///
/// `module` is null or a module that nothing else is using, and `changed` is null or writable.
unsafe fn on_module(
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
fn check_flags(flags: c_uint, known: c_uint) -> Result<(), Error> {
    match flags & !known {
        0 => Ok(()),
        unknown => Err(Error::invalid(format!("unknown flags {unknown:#x}"))),
    }
}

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

/// Runs a pipeline of this library's passes and LLVM's own, such as "remove-julia-addrspaces,instcombine".
///
/// LLVM's own passes consult `TM`. If that is null they get the machine of the module's triple, for which the back ends
/// of a shared libLLVM are registered if need be. If the text is wrong, or a pass cannot do without a machine, nothing
/// runs. If a pass refuses, the passes ahead of it have run, and `Changed` is set to true to be safe.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesRunPipeline(
    M: LLVMModuleRef,
    Pipeline: *const c_char,
    TM: LLVMTargetMachineRef,
    Changed: *mut LLVMBool,
) -> LLVMErrorRef {
    let mut stopped_midway = false;
    // SAFETY: the header asks for null or valid arguments.
    unsafe {
        let error = on_module(M, Changed, |module| {
            let result = crate::pipeline::run(module, TargetMachine::borrowed(TM), text_of(Pipeline, "Pipeline")?);
            stopped_midway = result.as_ref().is_err_and(|error| error.kind() != ErrorKind::InvalidArgument);
            Ok(result?.changed)
        });
        if stopped_midway && !Changed.is_null() {
            Changed.write(1);
        }
        error
    }
}

/// `LLVMAddrspacesRunPipeline`, with a report in place of `Changed`. On an error `Report` is set to null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesRunPipelineWithReport(
    M: LLVMModuleRef,
    Pipeline: *const c_char,
    TM: LLVMTargetMachineRef,
    Report: *mut LLVMAddrspacesReportRef,
) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    unsafe {
        with_report(M, Report, |module| {
            crate::pipeline::run(module, TargetMachine::borrowed(TM), text_of(Pipeline, "Pipeline")?)
        })
    }
}
