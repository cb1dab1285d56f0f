//! Direct calls of propagation.

use super::{non_null, on_module};
use crate::passes::propagate::propagate_in_functions;
use crate::{Error, ValueRef, propagate_addrspaces, propagate_julia_addrspaces};
use llvm_sys::error::LLVMErrorRef;
use llvm_sys::prelude::{LLVMBool, LLVMModuleRef, LLVMValueRef};
use std::ffi::c_uint;

/// Makes each access through a pointer in the spaces `First` to `Last`, that only ever comes from one other space, use
/// a pointer in that space.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesPropagate(
    M: LLVMModuleRef,
    First: c_uint,
    Last: c_uint,
    Changed: *mut LLVMBool,
) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    unsafe { on_module(M, Changed, |module| propagate_addrspaces(module, First..=Last)) }
}

/// `LLVMAddrspacesPropagate` for Julia's spaces 10 to 13.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesPropagateJulia(M: LLVMModuleRef, Changed: *mut LLVMBool) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    unsafe { on_module(M, Changed, propagate_julia_addrspaces) }
}

/// `LLVMAddrspacesPropagate` for the one function `F` of `M`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesPropagateInFunction(
    M: LLVMModuleRef,
    F: LLVMValueRef,
    First: c_uint,
    Last: c_uint,
    Changed: *mut LLVMBool,
) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    unsafe {
        on_module(M, Changed, |module| {
            let function = ValueRef::from_raw(non_null(F, "F")?.as_ptr()).value.as_function();
            let function = function
                .filter(|found| module.holds(**found))
                .ok_or_else(|| Error::invalid("F is no function of M"))?;
            propagate_in_functions(module, [function], First..=Last)
        })
    }
}
