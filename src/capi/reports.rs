//! What a pass or a pipeline did.

use super::blocks::{Blocks, LLVMAddrspacesBlock};
use super::kernels::{Kernels, LLVMAddrspacesKernel};
use super::strings::c_string;
use super::{guarded, non_null};
use crate::{Error, Module, Report};
use llvm_sys::error::LLVMErrorRef;
use llvm_sys::prelude::{LLVMBool, LLVMModuleRef};
use std::ffi::{CString, c_char, c_uint};

/// One row of a map that is given as a table.
#[repr(C)]
pub struct LLVMAddrspacesMapping {
    /// The old address space.
    pub From: c_uint,
    /// The new address space.
    pub To: c_uint,
}

/// What a pass or a pipeline did.
pub struct LLVMAddrspacesOpaqueReport {
    report: Report,
    mapped_spaces: Vec<LLVMAddrspacesMapping>,
    generic_pointers: Vec<CString>,
    derived_merges: Vec<CString>,
    unmatched_filters: Vec<CString>,
    blocks: Blocks,
    block_roles: Vec<Option<CString>>,
    kernels: Kernels,
}

impl LLVMAddrspacesOpaqueReport {
    fn new(report: Report) -> Self {
        let mapped_spaces = report.mapped_spaces.iter().map(|&(From, To)| LLVMAddrspacesMapping { From, To }).collect();
        let (generic_pointers, unmatched_filters) =
            (c_strings(&report.generic_pointers), c_strings(&report.unmatched_filters));
        let (blocks, kernels) = (Blocks::new(&report.blocks), Kernels::new(&report.kernels));
        let block_roles = report.blocks.iter().map(|block| block.role.map(c_string)).collect();
        let derived_merges = c_strings(&report.derived_merges);
        Self {
            blocks,
            block_roles,
            kernels,
            report,
            mapped_spaces,
            generic_pointers,
            derived_merges,
            unmatched_filters,
        }
    }
}

fn c_strings(items: &[impl ToString]) -> Vec<CString> {
    items.iter().map(|item| c_string(&item.to_string())).collect()
}

/// Owned by the caller, who frees it with `LLVMAddrspacesDisposeReport`. A null one reads as an empty report.
pub type LLVMAddrspacesReportRef = *mut LLVMAddrspacesOpaqueReport;

/// The body of the entry points that change a module and give a report, or on an error a null one.
///
/// # Safety
///
/// `module` is null or a module that nothing else is using, and `result` is null or writable.
pub(super) unsafe fn with_report(
    module: LLVMModuleRef,
    result: *mut LLVMAddrspacesReportRef,
    work: impl FnOnce(&mut Module) -> Result<Report, Error>,
) -> LLVMErrorRef {
    if !result.is_null() {
        // SAFETY: by this function's contract.
        unsafe { result.write(std::ptr::null_mut()) }
    }
    guarded(|| {
        // SAFETY: by this function's contract.
        let report = work(&mut unsafe { Module::from_raw(non_null(module, "M")?.as_ptr()) })?;
        if !result.is_null() {
            // SAFETY: by this function's contract.
            unsafe { result.write(Box::into_raw(Box::new(LLVMAddrspacesOpaqueReport::new(report)))) };
        }
        Ok(())
    })
}

/// Whether the module changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesReportChanged(Report: LLVMAddrspacesReportRef) -> LLVMBool {
    // SAFETY: the header asks for null or a live report.
    unsafe { Report.as_ref() }.is_some_and(|held| held.report.changed).into()
}

/// How many `addrspacecast` instructions went away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesReportCastsRemoved(Report: LLVMAddrspacesReportRef) -> usize {
    // SAFETY: the header asks for null or a live report.
    unsafe { Report.as_ref() }.map_or(0, |held| held.report.casts_removed)
}

/// How many address spaces were in use and moved. In a pipeline each pass counts its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesReportNumMappedSpaces(Report: LLVMAddrspacesReportRef) -> usize {
    // SAFETY: the header asks for null or a live report.
    unsafe { Report.as_ref() }.map_or(0, |held| held.mapped_spaces.len())
}

/// Those spaces with their new numbers, in an array that lives as long as the report.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesReportMappedSpaces(
    Report: LLVMAddrspacesReportRef,
) -> *const LLVMAddrspacesMapping {
    // SAFETY: the header asks for null or a live report.
    unsafe { Report.as_ref() }.map_or(std::ptr::null(), |held| held.mapped_spaces.as_ptr())
}

/// How many copies of functions narrowing made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesReportFunctionsCopied(Report: LLVMAddrspacesReportRef) -> usize {
    // SAFETY: the header asks for null or a live report.
    unsafe { Report.as_ref() }.map_or(0, |held| held.report.functions_copied)
}

/// How many pointers narrowing left generic, apart from those that are merely derived from them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesReportNumGenericPointers(Report: LLVMAddrspacesReportRef) -> usize {
    // SAFETY: the header asks for null or a live report.
    unsafe { Report.as_ref() }.map_or(0, |held| held.generic_pointers.len())
}

/// Says where one of those is and why, in a sentence that lives as long as the report. Past the last it gives null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesReportGenericPointer(
    Report: LLVMAddrspacesReportRef,
    Index: usize,
) -> *const c_char {
    // SAFETY: the header asks for null or a live report.
    let sentence = unsafe { Report.as_ref() }.and_then(|held| held.generic_pointers.get(Index));
    sentence.map_or(std::ptr::null(), |sentence| sentence.as_ptr())
}

/// How many phis and selects of derived pointers `split-derived-pointers` left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesReportNumDerivedMerges(Report: LLVMAddrspacesReportRef) -> usize {
    // SAFETY: the header asks for null or a live report.
    unsafe { Report.as_ref() }.map_or(0, |held| held.derived_merges.len())
}

/// Names one of those with its reason, in a sentence that lives as long as the report. Past the last it gives null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesReportDerivedMerge(
    Report: LLVMAddrspacesReportRef,
    Index: usize,
) -> *const c_char {
    // SAFETY: the header asks for null or a live report.
    let merge = unsafe { Report.as_ref() }.and_then(|held| held.derived_merges.get(Index));
    merge.map_or(std::ptr::null(), |merge| merge.as_ptr())
}

/// How many filters of a pipeline matched nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesReportNumUnmatchedFilters(Report: LLVMAddrspacesReportRef) -> usize {
    // SAFETY: the header asks for null or a live report.
    unsafe { Report.as_ref() }.map_or(0, |held| held.unmatched_filters.len())
}

/// One of those with its pass, such as "move-params<index=9>". It lives as long as the report. Past the last it gives null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesReportUnmatchedFilter(
    Report: LLVMAddrspacesReportRef,
    Index: usize,
) -> *const c_char {
    // SAFETY: the header asks for null or a live report.
    let filter = unsafe { Report.as_ref() }.and_then(|held| held.unmatched_filters.get(Index));
    filter.map_or(std::ptr::null(), |filter| filter.as_ptr())
}

/// How many blocks of packed variables the host has to provide.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesReportNumBlocks(Report: LLVMAddrspacesReportRef) -> usize {
    // SAFETY: the header asks for null or a live report.
    unsafe { Report.as_ref() }.map_or(0, |held| held.blocks.blocks.len())
}

/// Those blocks, in an array that lives as long as the report, like all that it points to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesReportBlocks(Report: LLVMAddrspacesReportRef) -> *const LLVMAddrspacesBlock {
    // SAFETY: the header asks for null or a live report.
    unsafe { Report.as_ref() }.map_or(std::ptr::null(), |held| held.blocks.blocks.as_ptr())
}

/// What the space of one of those was for: "local", "global" or "constant". For any other it gives null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesReportBlockRole(Report: LLVMAddrspacesReportRef, Index: usize) -> *const c_char {
    // SAFETY: the header asks for null or a live report.
    let role = unsafe { Report.as_ref() }.and_then(|held| held.block_roles.get(Index)?.as_ref());
    role.map_or(std::ptr::null(), |role| role.as_ptr())
}

/// How many kernels it describes. A pipeline lists all, and so do `retarget`, `pack-variables` and `unpack-params`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesReportNumKernels(Report: LLVMAddrspacesReportRef) -> usize {
    // SAFETY: the header asks for null or a live report.
    unsafe { Report.as_ref() }.map_or(0, |held| held.kernels.kernels.len())
}

/// Those kernels, in an array that lives as long as the report, like all that it points to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesReportKernels(Report: LLVMAddrspacesReportRef) -> *const LLVMAddrspacesKernel {
    // SAFETY: the header asks for null or a live report.
    unsafe { Report.as_ref() }.map_or(std::ptr::null(), |held| held.kernels.kernels.as_ptr())
}

/// Frees a report, unless it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesDisposeReport(Report: LLVMAddrspacesReportRef) {
    // SAFETY: the header asks for null or a report that was not freed yet.
    drop((!Report.is_null()).then(|| unsafe { Box::from_raw(Report) }));
}
