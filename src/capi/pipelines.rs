//! Runs passes that are given as text, which has room for every option.

use super::callbacks::*;
use super::reports::{LLVMAddrspacesReportRef, with_report};
use super::{on_module, text_of};
use crate::ErrorKind;
use crate::llvm::TargetMachine;
use crate::passes::declare::Callback;
use crate::pipeline::run_single_pass;
use llvm_sys::error::LLVMErrorRef;
use llvm_sys::prelude::{LLVMBool, LLVMModuleRef};
use llvm_sys::target_machine::LLVMTargetMachineRef;
use std::ffi::{c_char, c_void};

/// Runs one of this library's passes, written as in a pipeline, such as "move-globals<to=4;name=table*>".
///
/// The callbacks may all be null, and get `Data`. "remove-addrspaces" takes `Remap` as its map. The moves ask
/// `Predicate` about each value that passes their filters, and then `NewSpace`, which stands in for the option `to`.
/// "pack-variables" takes `Predicate` too. `Report` may be null, and on an error it is set to null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesRunPass(
    M: LLVMModuleRef,
    Pass: *const c_char,
    Remap: LLVMAddrspacesRemapFn,
    Predicate: LLVMAddrspacesPredicateFn,
    NewSpace: LLVMAddrspacesNewSpaceFn,
    Data: *mut c_void,
    Report: *mut LLVMAddrspacesReportRef,
) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    unsafe {
        with_report(M, Report, |module| {
            let pass = text_of(Pass, "Pass")?;
            match (Remap.is_some(), Predicate.is_some() || NewSpace.is_some()) {
                (false, false) => run_single_pass(module, pass, Callback::None),
                (true, false) => run_single_pass(module, pass, Callback::Remap(&mut map_of(Remap, Data)?)),
                (false, true) => {
                    run_single_pass(module, pass, Callback::Chooser(&mut chooser_of(Predicate, NewSpace, Data)))
                }
                (true, true) => Err(Callback::unwanted()),
            }
        })
    }
}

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
