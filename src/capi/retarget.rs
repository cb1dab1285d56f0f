//! The direct call that takes a module to another target.

use super::reports::{LLVMAddrspacesReportRef, with_report};
use super::{check_flags, text_of};
use super::{remove::read_table, reports::LLVMAddrspacesMapping};
use crate::{RetargetOptions, retarget};
use llvm_sys::error::LLVMErrorRef;
use llvm_sys::prelude::LLVMModuleRef;
use std::ffi::{c_char, c_uint};

/// Flag: leave mangled names as they are.
pub const LLVMAddrspacesKeepNames: c_uint = 16384;

/// Takes a module from its own triple to `Triple`. Each address space goes to the one with the same role, or where one
/// of the `Count` rows of `Table` says. On an error the module is untouched.
///
/// `Layout` is null for the data layout that LLVM has for `Triple`. `Flags` may be `LLVMAddrspacesKeepNames`.
/// `Report` may be null. `LLVMAddrspacesRunPass` takes the other options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesRetarget(
    M: LLVMModuleRef,
    Triple: *const c_char,
    Layout: *const c_char,
    Table: *const LLVMAddrspacesMapping,
    Count: usize,
    Flags: c_uint,
    Report: *mut LLVMAddrspacesReportRef,
) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    unsafe {
        with_report(M, Report, |module| {
            check_flags(Flags, LLVMAddrspacesKeepNames)?;
            let mut options =
                RetargetOptions::to(text_of(Triple, "Triple")?).keep_names(Flags & LLVMAddrspacesKeepNames != 0);
            if !Layout.is_null() {
                options = options.layout(text_of(Layout, "Layout")?);
            }
            retarget(module, &options.spaces(read_table(Table, Count)?))
        })
    }
}
