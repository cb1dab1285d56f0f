//! Queries about base pointers.

use super::text_of;
use super::{check_flags, guarded, guarded_void, non_null, on_module};
use crate::{BasePointerOptions, BasePointers, Error, Module, ValueRef, lower_base_pointers};
use llvm_sys::error::LLVMErrorRef;
use llvm_sys::prelude::{LLVMBool, LLVMModuleRef, LLVMValueRef};
use std::ffi::c_char;
use std::ffi::c_uint;
use std::ptr::null_mut;

/// Flag: look through `addrspacecast`. Otherwise its result is a base, unless it only undoes other casts.
pub const LLVMAddrspacesThroughCasts: c_uint = 32;

/// Flag: a global is the base of the constants that point into it. Otherwise the base of every constant is null.
pub const LLVMAddrspacesGlobalBases: c_uint = 64;

/// Flag: spaces 10 to 13 are collected, and every base is a tracked pointer, in space 10, or else null.
pub const LLVMAddrspacesJuliaBases: c_uint = 128;

/// The analysis of one function.
pub struct LLVMAddrspacesOpaqueBasePointers(BasePointers<'static>);

/// Owned by the caller, who frees it with `LLVMAddrspacesDisposeBasePointers`.
pub type LLVMAddrspacesBasePointersRef = *mut LLVMAddrspacesOpaqueBasePointers;

/// # Safety
///
/// `spaces` is null or points to `count` numbers.
unsafe fn options_from(spaces: *const c_uint, count: usize, flags: c_uint) -> Result<BasePointerOptions, Error> {
    check_flags(flags, LLVMAddrspacesThroughCasts | LLVMAddrspacesGlobalBases | LLVMAddrspacesJuliaBases)?;
    let options = BasePointerOptions::default()
        .is_julia(flags & LLVMAddrspacesJuliaBases != 0)
        .through_casts(flags & LLVMAddrspacesThroughCasts != 0)
        .global_bases(flags & LLVMAddrspacesGlobalBases != 0);
    if count == 0 {
        return Ok(options);
    }
    // SAFETY: by this function's contract.
    let spaces = unsafe { std::slice::from_raw_parts(non_null(spaces.cast_mut(), "Spaces")?.as_ptr(), count) };
    Ok(options.spaces(spaces.iter().map(|&space| space..=space)))
}

/// Analyses the definition `F` of `M`, changes nothing, and writes the analysis to `Result`.
///
/// `Spaces` lists the `Count` collected address spaces; with none, that is space 1. `Flags` may hold
/// `LLVMAddrspacesThroughCasts`, `LLVMAddrspacesGlobalBases` and `LLVMAddrspacesJuliaBases`. The analysis sees the
/// function as it is now: make another after changing its pointers or blocks. If one of its pointers has been erased,
/// the next query analyses it again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesCreateBasePointers(
    M: LLVMModuleRef,
    F: LLVMValueRef,
    Spaces: *const c_uint,
    Count: usize,
    Flags: c_uint,
    Result: *mut LLVMAddrspacesBasePointersRef,
) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments, and for a module that outlives the queries.
    guarded(|| unsafe { create(M, F, options_from(Spaces, Count, Flags)?, Result) })
}

/// `LLVMAddrspacesCreateBasePointers` with options as text, such as "spaces=1-3;through-casts".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesCreateBasePointersWithOptions(
    M: LLVMModuleRef,
    F: LLVMValueRef,
    Options: *const c_char,
    Result: *mut LLVMAddrspacesBasePointersRef,
) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments, and for a module that outlives the queries.
    guarded(|| unsafe { create(M, F, text_of(Options, "Options")?.parse()?, Result) })
}

/// # Safety
///
/// The arguments are null or valid, and the module outlives the analysis.
unsafe fn create(
    module: LLVMModuleRef,
    function: LLVMValueRef,
    options: BasePointerOptions,
    result: *mut LLVMAddrspacesBasePointersRef,
) -> Result<(), Error> {
    let (result, module, function) = (non_null(result, "Result")?, non_null(module, "M")?, non_null(function, "F")?);
    // SAFETY: by this function's contract.
    unsafe {
        let bases = BasePointers::in_module(
            Module::from_raw(module.as_ptr()),
            ValueRef::from_raw(function.as_ptr()),
            &options,
        )?;
        result.write(Box::into_raw(Box::new(LLVMAddrspacesOpaqueBasePointers(bases))));
    }
    Ok(())
}

/// # Safety
///
/// The arguments are null or valid.
unsafe fn query(
    bases: LLVMAddrspacesBasePointersRef,
    pointer: LLVMValueRef,
    base: *mut LLVMValueRef,
    ask: fn(&mut BasePointers<'static>, ValueRef<'static>) -> Result<Option<ValueRef<'static>>, Error>,
) -> LLVMErrorRef {
    // SAFETY: by this function's contract.
    guarded(|| unsafe {
        let (bases, base) = (&mut non_null(bases, "Bases")?.as_mut().0, non_null(base, "Base")?);
        base.write(
            ask(bases, ValueRef::from_raw(non_null(pointer, "Pointer")?.as_ptr()))?
                .map_or(null_mut(), ValueRef::as_raw),
        );
        Ok(())
    })
}

/// Writes to `Base` a value that dominates `Pointer` and holds the start of its object, lane by lane for a vector.
///
/// Where inputs conflict, this inserts twins named `NAME.base` and tagged `!is_base_value`, which later queries share.
/// The base's type differs from that of `Pointer` if a cast lies between them. On an error nothing changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesGetBase(
    Bases: LLVMAddrspacesBasePointersRef,
    Pointer: LLVMValueRef,
    Base: *mut LLVMValueRef,
) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    unsafe { query(Bases, Pointer, Base, |bases, pointer| bases.base_of(pointer).map(Some)) }
}

/// `LLVMAddrspacesGetBase` without inserting: writes a null handle if a twin is needed. For a vector whose lanes all
/// point into one object, the answer may be a single pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesGetExistingBase(
    Bases: LLVMAddrspacesBasePointersRef,
    Pointer: LLVMValueRef,
    Base: *mut LLVMValueRef,
) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    unsafe { query(Bases, Pointer, Base, BasePointers::existing_base_of) }
}

/// Frees an analysis, unless it is null. The twins stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesDisposeBasePointers(Bases: LLVMAddrspacesBasePointersRef) {
    guarded_void(|| {
        // SAFETY: the header asks for null or an analysis that was not freed yet.
        drop((!Bases.is_null()).then(|| unsafe { Box::from_raw(Bases) }));
        Ok(())
    });
}

/// Replaces each call of `llvm.experimental.gc.get.pointer.base` or `.offset` with the inferred value. `Spaces`, `Count`
/// and `Flags` are those of `LLVMAddrspacesCreateBasePointers`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesLowerBasePointers(
    M: LLVMModuleRef,
    Spaces: *const c_uint,
    Count: usize,
    Flags: c_uint,
    Changed: *mut LLVMBool,
) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    unsafe { on_module(M, Changed, |module| lower_base_pointers(module, &options_from(Spaces, Count, Flags)?)) }
}
