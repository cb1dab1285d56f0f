//! Checks that the LLVM in this process is the one that the library was built for.

use super::version::MAJOR;
use once_cell::sync::Lazy;
use std::ffi::c_void;

static MISMATCH: Lazy<Option<String>> = Lazy::new(|| {
    let found = loader::major_version_at(own_marker()).filter(|&found| found != MAJOR)?;
    Some(format!(
        "llvm-addrspaces was built for LLVM {MAJOR} but is loaded into LLVM {found}; rebuild it for LLVM {found}"
    ))
});

/// An address that tells one copy of LLVM from another.
fn own_marker() -> *const c_void {
    llvm_sys::core::LLVMContextCreate as *const c_void
}

/// Fails if our calls would reach another major version.
pub fn check_version() -> Result<(), String> {
    MISMATCH.clone().map_or(Ok(()), Err)
}

/// Also fails if our calls would not reach the LLVM that `context_create` belongs to.
pub fn check_same_llvm(context_create: *const c_void) -> Result<(), String> {
    check_version()?;
    if context_create == own_marker() {
        return Ok(());
    }
    let theirs =
        loader::major_version_at(context_create).map_or("another LLVM".into(), |major| format!("LLVM {major}"));
    Err(format!(
        "llvm-addrspaces loaded a second LLVM: it is linked to its own LLVM {MAJOR}, and the caller uses {theirs}; \
         rebuild it against the caller's LLVM"
    ))
}

/// Checks against the LLVM of the program that loads us as a plugin.
pub fn check_plugin_host() -> Result<(), String> {
    check_same_llvm(loader::global_marker().unwrap_or(own_marker()))
}

#[cfg(unix)]
mod loader {
    use std::ffi::{CStr, c_uint, c_void};
    use std::mem::MaybeUninit;

    /// The only supported version without `LLVMGetVersion`.
    const UNVERSIONED: u32 = 15;

    /// # Safety
    ///
    /// `library` is an open library or `RTLD_DEFAULT`.
    unsafe fn symbol(library: *mut c_void, name: &CStr) -> Option<*const c_void> {
        // SAFETY: by this function's contract.
        let address = unsafe { libc::dlsym(library, name.as_ptr()) };
        (!address.is_null()).then_some(address.cast_const())
    }

    pub fn global_marker() -> Option<*const c_void> {
        // SAFETY: `RTLD_DEFAULT` is allowed.
        unsafe { symbol(libc::RTLD_DEFAULT, c"LLVMContextCreate") }
    }

    /// The version of the shared libLLVM that holds `address`. There is none if LLVM is linked statically.
    pub fn major_version_at(address: *const c_void) -> Option<u32> {
        let mut info = MaybeUninit::uninit();
        // SAFETY: `dladdr` takes any address, and fills `info` if it succeeds. `RTLD_NOLOAD` runs no code.
        let library = unsafe {
            if libc::dladdr(address, info.as_mut_ptr()) == 0 {
                return None;
            }
            libc::dlopen(info.assume_init().dli_fname, libc::RTLD_LAZY | libc::RTLD_NOLOAD)
        };
        if library.is_null() {
            return None;
        }
        // SAFETY: the library is open until the end, and this is the signature of `LLVMGetVersion`.
        unsafe {
            type GetVersion = unsafe extern "C" fn(*mut c_uint, *mut c_uint, *mut c_uint);
            let major = match symbol(library, c"LLVMGetVersion") {
                Some(get_version) => {
                    let [mut major, mut minor, mut patch] = [0; 3];
                    std::mem::transmute::<*const c_void, GetVersion>(get_version)(&mut major, &mut minor, &mut patch);
                    Some(major)
                }
                None => symbol(library, c"LLVMContextCreate").map(|_| UNVERSIONED),
            };
            libc::dlclose(library);
            major
        }
    }
}

/// Elsewhere an import names its library, so it cannot reach another one.
#[cfg(not(unix))]
mod loader {
    use std::ffi::c_void;

    pub fn global_marker() -> Option<*const c_void> {
        None
    }

    pub fn major_version_at(_address: *const c_void) -> Option<u32> {
        None
    }
}
