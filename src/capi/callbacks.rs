//! The callers' functions that a pass asks.

use crate::Destination;
use crate::Error;
use crate::llvm::Value;
use llvm_sys::prelude::LLVMValueRef;
use std::ffi::{c_int, c_uint, c_void};

/// A map: gives the new number of an address space. It is called on the calling thread, before anything changes, once
/// for space 0 and once for each other space in use. It must not throw or `longjmp`. To give up, return a number above
/// 16777215: the call then fails, and the module is untouched.
pub type LLVMAddrspacesRemapFn = Option<unsafe extern "C" fn(Space: c_uint, Data: *mut c_void) -> c_uint>;

/// Chooses values: gives a positive number to move `Value`, and 0 to leave it. A negative one makes the call fail, with
/// the module untouched. It runs before anything changes, and must not change the module, throw or `longjmp`.
pub type LLVMAddrspacesPredicateFn = Option<unsafe extern "C" fn(Value: LLVMValueRef, Data: *mut c_void) -> c_int>;

/// Gives the new address space of `Value`, or its old one to leave it. A number above 16777215 makes the call fail, with
/// the module untouched. It runs before anything changes, and must not change the module, throw or `longjmp`.
pub type LLVMAddrspacesNewSpaceFn = Option<unsafe extern "C" fn(Value: LLVMValueRef, Data: *mut c_void) -> c_uint>;

/// # Safety
///
/// `remap` is null, or may be called with `data` for as long as the result lives.
pub(super) unsafe fn map_of(
    remap: LLVMAddrspacesRemapFn,
    data: *mut c_void,
) -> Result<impl Fn(u32) -> u32 + Copy, Error> {
    let remap = remap.ok_or_else(|| Error::invalid("the argument Remap is null"))?;
    // SAFETY: by this function's contract.
    Ok(move |space| unsafe { remap(space, data) })
}

/// Picks all values if both are null.
///
/// # Safety
///
/// Each is null, or may be called with `data` and a value of the module.
pub(super) unsafe fn chooser_of(
    predicate: LLVMAddrspacesPredicateFn,
    new_space: LLVMAddrspacesNewSpaceFn,
    data: *mut c_void,
) -> impl Fn(Value) -> Result<Destination, Error> {
    // SAFETY: by this function's contract.
    move |value| unsafe {
        match predicate.map_or(1, |wanted| wanted(value.raw(), data)) {
            ..0 => Err(Error::invalid("the predicate gave up")),
            0 => Ok(Destination::Nowhere),
            _ => Ok(new_space.map_or(Destination::AsConfigured, |ask| Destination::Space(ask(value.raw(), data)))),
        }
    }
}
