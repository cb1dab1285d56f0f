//! Direct calls that map address spaces.

use super::{check_flags, guarded, non_null, on_module};
use crate::llvm::Type;
use crate::retype::map_one_type;
use crate::{Error, RemoveOptions, map_julia_space, remove_addrspaces_with, remove_julia_addrspaces, remove_ni};
use llvm_sys::error::LLVMErrorRef;
use llvm_sys::prelude::{LLVMBool, LLVMModuleRef, LLVMTypeRef};
use rustc_hash::FxHashMap;
use std::ffi::{c_uint, c_void};

/// A map: gives the new number of an address space. It is called on the calling thread, before anything changes, once
/// for space 0 and once for each other space in use. It must not throw or `longjmp`. To give up, return a number above
/// 16777215: the call then fails, and the module is untouched.
pub type LLVMAddrspacesRemapFn = Option<unsafe extern "C" fn(Space: c_uint, Data: *mut c_void) -> c_uint>;

/// One row of a map that is given as a table.
#[repr(C)]
pub struct LLVMAddrspacesMapping {
    /// The old address space.
    pub From: c_uint,
    /// The new address space.
    pub To: c_uint,
}

/// Flag: accept a change of pointer size, index width or alignment, and one that a statepoint collector would notice.
pub const LLVMAddrspacesForce: c_uint = 1;

/// Flag: mark each function whose body has a pointer that moves to space 0 as `null_pointer_is_valid`.
pub const LLVMAddrspacesKeepNullValid: c_uint = 2;

/// Flag: `N * LLVMAddrspacesMaxThreads`, with N from 1 to 255, limits the threads that read a large module. The calling
/// thread counts. Without it there is one for each core.
pub const LLVMAddrspacesMaxThreads: c_uint = 0x10000;

pub(super) fn options_from(flags: c_uint) -> Result<RemoveOptions, Error> {
    check_flags(flags, LLVMAddrspacesForce | LLVMAddrspacesKeepNullValid | (255 * LLVMAddrspacesMaxThreads))?;
    Ok(RemoveOptions::default()
        .force(flags & LLVMAddrspacesForce != 0)
        .keep_null_valid(flags & LLVMAddrspacesKeepNullValid != 0)
        .max_threads((flags / LLVMAddrspacesMaxThreads) as usize))
}

/// # Safety
///
/// `remap` may be called with `data` for as long as the result lives.
pub(super) unsafe fn closure_of(
    remap: LLVMAddrspacesRemapFn,
    data: *mut c_void,
) -> Result<impl Fn(u32) -> u32 + Copy + use<>, Error> {
    let remap = remap.ok_or_else(|| Error::invalid("the argument Remap is null"))?;
    // SAFETY: by this function's contract.
    Ok(move |space| unsafe { remap(space, data) })
}

/// Julia's map, to pass as a `Remap`: spaces 10 to 13 become 0, and the others stay. `Data` is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn LLVMAddrspacesMapJulia(Space: c_uint, Data: *mut c_void) -> c_uint {
    let _ = Data;
    map_julia_space(Space)
}

/// Moves every pointer from its address space to the one that `Remap` gives, in place.
///
/// Handles to functions, globals, arguments, blocks and instructions stay valid, except those of casts that became
/// no-ops and of intrinsics that merged. On an error the module is untouched. `Data` stays the caller's, and is not
/// used after the call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesRemove(
    M: LLVMModuleRef,
    Remap: LLVMAddrspacesRemapFn,
    Data: *mut c_void,
    Flags: c_uint,
    Changed: *mut LLVMBool,
) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    unsafe {
        on_module(M, Changed, |module| {
            Ok(remove_addrspaces_with(module, closure_of(Remap, Data)?, &options_from(Flags)?)?.changed)
        })
    }
}

/// `LLVMAddrspacesRemove` with Julia's map and no flags.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesRemoveJulia(M: LLVMModuleRef, Changed: *mut LLVMBool) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    unsafe { on_module(M, Changed, remove_julia_addrspaces) }
}

/// `LLVMAddrspacesRemove` with the map as `Count` rows. A space with no row stays, and one with two is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesRemoveWithTable(
    M: LLVMModuleRef,
    Table: *const LLVMAddrspacesMapping,
    Count: usize,
    Flags: c_uint,
    Changed: *mut LLVMBool,
) -> LLVMErrorRef {
    let remove = |module: &mut crate::Module| {
        let mut map = FxHashMap::default();
        for index in 0..Count {
            // SAFETY: the header asks for `Count` rows.
            let row = unsafe { non_null(Table.cast_mut(), "Table")?.add(index).as_ref() };
            if map.insert(row.From, row.To).is_some() {
                return Err(Error::invalid(format!("bad row '{0}={1}': space {0} is mapped twice", row.From, row.To)));
            }
        }
        let remap = |space| map.get(&space).copied().unwrap_or(space);
        Ok(remove_addrspaces_with(module, remap, &options_from(Flags)?)?.changed)
    };
    // SAFETY: the header asks for null or valid arguments.
    unsafe { on_module(M, Changed, remove) }
}

/// Drops the `ni:` part of the data layout.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesRemoveNI(M: LLVMModuleRef, Changed: *mut LLVMBool) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    unsafe { on_module(M, Changed, remove_ni) }
}

/// Writes to `Result` the type that `Ty` becomes under `Remap`, which is asked only about the spaces in `Ty`.
///
/// No module changes, and no struct is renamed. For a named struct the result is the one that a module gets from the
/// same map, whether that module is mapped before or after this call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesMapType(
    Ty: LLVMTypeRef,
    Remap: LLVMAddrspacesRemapFn,
    Data: *mut c_void,
    Result: *mut LLVMTypeRef,
) -> LLVMErrorRef {
    guarded(|| {
        let (ty, result) = (non_null(Ty, "Ty")?, non_null(Result, "Result")?);
        // SAFETY: the header asks for null or valid arguments.
        unsafe { result.write(map_one_type(Type::from_raw(ty), &mut closure_of(Remap, Data)?)?.raw()) };
        Ok(())
    })
}
