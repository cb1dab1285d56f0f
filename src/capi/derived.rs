//! Direct calls of `split-derived-pointers`.

use super::reports::{LLVMAddrspacesReportRef, with_report};
use super::{non_null, text_of};
use crate::{ValueRef, split_derived_pointers, split_derived_pointers_in};
use llvm_sys::error::LLVMErrorRef;
use llvm_sys::prelude::{LLVMModuleRef, LLVMValueRef};
use std::ffi::c_char;

/// Replaces each phi and select of derived pointers by merges of their bases and offsets.
///
/// `Options` is text such as "julia;complete". `Report` may be null. It lists the merges that stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesSplitDerivedPointers(
    M: LLVMModuleRef,
    Options: *const c_char,
    Report: *mut LLVMAddrspacesReportRef,
) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    unsafe { with_report(M, Report, |module| split_derived_pointers(module, &text_of(Options, "Options")?.parse()?)) }
}

/// `LLVMAddrspacesSplitDerivedPointers` for the one function `F` of `M`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesSplitDerivedPointersInFunction(
    M: LLVMModuleRef,
    F: LLVMValueRef,
    Options: *const c_char,
    Report: *mut LLVMAddrspacesReportRef,
) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    unsafe {
        with_report(M, Report, |module| {
            let function = ValueRef::from_raw(non_null(F, "F")?.as_ptr());
            split_derived_pointers_in(module, function, &text_of(Options, "Options")?.parse()?)
        })
    }
}
