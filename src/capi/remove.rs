//! Direct calls that map address spaces.

use super::reports::LLVMAddrspacesMapping;
use super::reports::{LLVMAddrspacesReportRef, with_report};
use super::{check_flags, guarded, non_null, on_module};
use crate::llvm::Type;
use crate::passes::remove::remove_by_table;
use crate::rewrite::map_one_type;
use crate::{Error, Module, RemoveOptions, Report, map_julia_space, remove_addrspaces_with, remove_ni};
use crate::{remove_julia_addrspaces, remove_julia_addrspaces_with};
use llvm_sys::error::LLVMErrorRef;
use llvm_sys::prelude::{LLVMBool, LLVMModuleRef, LLVMTypeRef};
use rustc_hash::FxHashMap;
use std::ffi::{c_uint, c_void};

/// A map: gives the new number of an address space. It is called on the calling thread, before anything changes, once
/// for space 0 and once for each other space in use. It must not throw or `longjmp`. To give up, return a number above
/// 16777215: the call then fails, and the module is untouched.
pub type LLVMAddrspacesRemapFn = Option<unsafe extern "C" fn(Space: c_uint, Data: *mut c_void) -> c_uint>;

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
pub(super) unsafe fn read_table(
    table: *const LLVMAddrspacesMapping,
    count: usize,
) -> Result<FxHashMap<u32, u32>, Error> {
    let mut map = FxHashMap::default();
    for index in 0..count {
        // SAFETY: by this function's contract.
        let row = unsafe { non_null(table.cast_mut(), "Table")?.add(index).as_ref() };
        if map.insert(row.From, row.To).is_some() {
            return Err(Error::invalid(format!("bad row '{0}={1}': space {0} is mapped twice", row.From, row.To)));
        }
    }
    Ok(map)
}

/// A caller's map with its data.
#[derive(Clone, Copy)]
pub(super) struct Callback {
    remap: unsafe extern "C" fn(c_uint, *mut c_void) -> c_uint,
    data: *mut c_void,
}

impl Callback {
    /// # Safety
    ///
    /// `remap` may be called with `data` for as long as the result lives.
    pub unsafe fn new(remap: LLVMAddrspacesRemapFn, data: *mut c_void) -> Result<Self, Error> {
        Ok(Self { remap: remap.ok_or_else(|| Error::invalid("the argument Remap is null"))?, data })
    }

    fn ask(self, space: u32) -> u32 {
        // SAFETY: by the contract of `new`.
        unsafe { (self.remap)(space, self.data) }
    }

    pub fn remove(self, module: &mut Module, options: &RemoveOptions) -> Result<Report, Error> {
        // Knowing the whole map only saves time, so it does not matter if the addresses should differ.
        if std::ptr::fn_addr_eq(self.remap, LLVMAddrspacesMapJulia as unsafe extern "C" fn(_, _) -> _) {
            return remove_julia_addrspaces_with(module, options);
        }
        remove_addrspaces_with(module, |space| self.ask(space), options)
    }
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
        on_module(M, Changed, |module| Ok(Callback::new(Remap, Data)?.remove(module, &options_from(Flags)?)?.changed))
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
    unsafe { with_report(M, Report, |module| Callback::new(Remap, Data)?.remove(module, &options_from(Flags)?)) }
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
        let map = unsafe { read_table(Table, Count) }?;
        let remap = |space| map.get(&space).copied().unwrap_or(space);
        Ok(remove_by_table(module, map.keys().copied(), &remap, &options_from(Flags)?)?.changed)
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
            let callback = Callback::new(Remap, Data)?;
            result.write(map_one_type(Type::from_raw(ty), &mut |space| callback.ask(space))?.raw());
        }
        Ok(())
    })
}
