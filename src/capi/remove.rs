//! Direct calls that map address spaces.

use super::callbacks::{LLVMAddrspacesRemapFn, map_of};
use super::reports::LLVMAddrspacesMapping;
use super::reports::{LLVMAddrspacesReportRef, with_report};
use super::{check_flags, guarded, non_null, on_module};
use crate::llvm::Type;
use crate::passes::declare::{SpaceTable, syntax::Mapping};
use crate::passes::remove::remove_by_table;
use crate::remove_julia_addrspaces;
use crate::rewrite::map_one_type;
use crate::{Error, Module, RemoveOptions, map_julia_space, remove_addrspaces_with, remove_ni};
use llvm_sys::error::LLVMErrorRef;
use llvm_sys::prelude::{LLVMBool, LLVMModuleRef, LLVMTypeRef};
use std::ffi::{c_uint, c_void};

/// Flag: accept a change of pointer size, index width or alignment, one that a statepoint collector would notice, and
/// one of a space that means something to the target, such as a GPU's local memory or an x86 segment.
pub const LLVMAddrspacesForce: c_uint = 1;

/// Flag: mark each function whose body has a pointer that moves to space 0 as `null_pointer_is_valid`. Without it,
/// only the pointers of spaces in which the target may have an object at address 0 count.
pub const LLVMAddrspacesKeepNullValid: c_uint = 2;

/// Flag: search debug info and the attachments of instructions only if metadata names a global that changes. A constant
/// such as `ptr addrspace(10) null` inside such a node may then keep its old space. All else comes out the same.
pub const LLVMAddrspacesSkipMetadata: c_uint = 256;

/// Flag: leave functions where they are when their space is mapped. An address that is used as a value gets a cast.
pub const LLVMAddrspacesKeepCode: c_uint = 4096;

/// Flag: make the address spaces in the mangled names of functions follow the map. Declarations that come to share a
/// name merge.
pub const LLVMAddrspacesMangledNames: c_uint = 8192;

/// Flag: `N * LLVMAddrspacesMaxThreads`, with N from 1 to 255, limits the threads that read a large module. The calling
/// thread counts. Without it there is one for each core.
pub const LLVMAddrspacesMaxThreads: c_uint = 0x10000;

pub(super) fn options_from(flags: c_uint) -> Result<RemoveOptions, Error> {
    let switches = LLVMAddrspacesForce
        | LLVMAddrspacesKeepNullValid
        | LLVMAddrspacesSkipMetadata
        | LLVMAddrspacesKeepCode
        | LLVMAddrspacesMangledNames;
    check_flags(flags, switches | (255 * LLVMAddrspacesMaxThreads))?;
    Ok(RemoveOptions::default()
        .force(flags & LLVMAddrspacesForce != 0)
        .keep_null_valid(flags & LLVMAddrspacesKeepNullValid != 0)
        .skip_metadata(flags & LLVMAddrspacesSkipMetadata != 0)
        .keep_code(flags & LLVMAddrspacesKeepCode != 0)
        .mangled_names(flags & LLVMAddrspacesMangledNames != 0)
        .max_threads((flags / LLVMAddrspacesMaxThreads) as usize))
}

/// # Safety
///
/// `table` is null or has `count` rows.
pub(super) unsafe fn read_table(table: *const LLVMAddrspacesMapping, count: usize) -> Result<Vec<Mapping>, Error> {
    // SAFETY: by this function's contract.
    let row_at = |index| Ok(unsafe { non_null(table.cast_mut(), "Table")?.add(index).as_ref() });
    (0..count).map(|index| row_at(index).map(|row| (row.From..=row.From, row.To))).collect()
}

/// Julia's map, to pass as a `Remap`: spaces 10 to 13 become 0, and the others stay. `Data` is ignored.
/// To map a module, `LLVMAddrspacesRemoveJulia` and `LLVMAddrspacesRemoveWithTable` are faster.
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
            Ok(remove_addrspaces_with(module, map_of(Remap, Data)?, &options_from(Flags)?)?.changed)
        })
    }
}

/// `LLVMAddrspacesRemove`, with a report in place of `Changed`. On an error `Report` is set to null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesRemoveWithReport(
    M: LLVMModuleRef,
    Remap: LLVMAddrspacesRemapFn,
    Data: *mut c_void,
    Flags: c_uint,
    Report: *mut LLVMAddrspacesReportRef,
) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    unsafe {
        with_report(M, Report, |module| remove_addrspaces_with(module, map_of(Remap, Data)?, &options_from(Flags)?))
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
    let remove = |module: &mut Module| {
        // SAFETY: the header asks for `Count` rows.
        let table = SpaceTable::new(unsafe { read_table(Table, Count) }?)?;
        Ok(remove_by_table(module, table.sources(), &|space| table.get(space), &options_from(Flags)?)?.changed)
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
        unsafe {
            result.write(map_one_type(Type::from_raw(ty), &mut map_of(Remap, Data)?)?.raw());
        }
        Ok(())
    })
}
