//! The entry points that Julia 1.10 exports for the same passes. Never call them from this library: inside Julia, the
//! call could reach Julia's.

use super::guarded_void;
use super::managers::add;
use crate::llvm::pass_manager::Manager;
use crate::pipeline::single_pass;
use llvm_sys::prelude::LLVMPassManagerRef;
use std::ffi::c_void;

/// # Safety
///
/// `manager` is null or a live pass manager of that kind.
unsafe fn add_named(kind: Manager, manager: *mut c_void, pass: &str) {
    // SAFETY: by this function's contract.
    guarded_void(|| unsafe { add(kind, manager, single_pass(pass)?) });
}

/// Julia's name for adding "remove-julia-addrspaces" to a legacy pass manager.
/// Like the other `LLVMExtra` functions, it writes a problem to standard error and then adds nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMExtraAddRemoveJuliaAddrspacesPass(PM: LLVMPassManagerRef) {
    // SAFETY: the header asks for null or valid arguments.
    unsafe { add_named(Manager::Legacy, PM.cast(), "remove-julia-addrspaces") }
}

/// Julia's name for adding "remove-ni" to a legacy pass manager.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMExtraAddRemoveNIPass(PM: LLVMPassManagerRef) {
    // SAFETY: the header asks for null or valid arguments.
    unsafe { add_named(Manager::Legacy, PM.cast(), "remove-ni") }
}

/// Julia's name for adding "propagate-julia-addrspaces" to a legacy pass manager.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMExtraAddPropagateJuliaAddrspaces(PM: LLVMPassManagerRef) {
    // SAFETY: the header asks for null or valid arguments.
    unsafe { add_named(Manager::Legacy, PM.cast(), "propagate-julia-addrspaces") }
}

/// Julia's name for adding "remove-julia-addrspaces" to an `llvm::ModulePassManager *`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMExtraMPMAddRemoveJuliaAddrspacesPass(MPM: *mut c_void) {
    // SAFETY: the header asks for null or valid arguments.
    unsafe { add_named(Manager::Module, MPM, "remove-julia-addrspaces") }
}

/// Julia's name for adding "remove-addrspaces" to an `llvm::ModulePassManager *`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMExtraMPMAddRemoveAddrspacesPass(MPM: *mut c_void) {
    // SAFETY: the header asks for null or valid arguments.
    unsafe { add_named(Manager::Module, MPM, "remove-addrspaces") }
}

/// Julia's name for adding "remove-ni" to an `llvm::ModulePassManager *`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMExtraMPMAddRemoveNIPass(MPM: *mut c_void) {
    // SAFETY: the header asks for null or valid arguments.
    unsafe { add_named(Manager::Module, MPM, "remove-ni") }
}

/// Julia's name for adding "propagate-julia-addrspaces" to an `llvm::FunctionPassManager *`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMExtraFPMAddPropagateJuliaAddrspacesPass(FPM: *mut c_void) {
    // SAFETY: the header asks for null or valid arguments.
    unsafe { add_named(Manager::Function, FPM, "propagate-julia-addrspaces") }
}
