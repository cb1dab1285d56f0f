//! Checks that the LLVM in this process is the one that the library was built for.

use super::version::MAJOR;
use llvm_sys::error::{LLVMCreateStringError, LLVMErrorRef};
use once_cell::sync::Lazy;
use std::ffi::{CStr, c_char};
use std::sync::atomic::{AtomicBool, Ordering};

/// One copy of LLVM in the process, known by the address of its `LLVMContextCreate`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Library(usize);

/// The version that our calls reach, if it is the wrong one.
static WRONG_VERSION: Lazy<Option<u32>> = Lazy::new(|| Library::own().major().filter(|&found| found != MAJOR));

/// The program's LLVM, if it is not the one that our calls reach.
static PROGRAMS_OTHER: Lazy<Option<Library>> =
    Lazy::new(|| loader::global_symbol(c"LLVMContextCreate").map(Library).filter(|&global| global != Library::own()));

/// Whether a caller has shown that it uses our LLVM, whichever the program has.
static CALLER_USES_OURS: AtomicBool = AtomicBool::new(false);

impl Library {
    pub fn of(context_create: unsafe extern "C" fn() -> llvm_sys::prelude::LLVMContextRef) -> Self {
        Self(context_create as usize)
    }

    pub(super) fn own() -> Self {
        Self::of(llvm_sys::core::LLVMContextCreate)
    }

    /// The LLVM that callers are taken to use, unless they say which.
    pub fn presumed() -> Self {
        PROGRAMS_OTHER.filter(|_| !CALLER_USES_OURS.load(Ordering::Relaxed)).unwrap_or_else(Self::own)
    }

    /// The address of one of its functions, if it is a shared library.
    pub(super) fn symbol(self, name: &CStr) -> Option<usize> {
        loader::symbol_beside(self.0, name)
    }

    /// A shared libLLVM tells its version. One that is linked statically does not.
    fn major(self) -> Option<u32> {
        /// The only supported version without `LLVMGetVersion`.
        const UNVERSIONED: u32 = 15;
        type GetVersion = unsafe extern "C" fn(&mut u32, &mut u32, &mut u32);
        let Some(get_version) = self.symbol(c"LLVMGetVersion") else {
            return self.symbol(c"LLVMContextCreate").map(|_| UNVERSIONED);
        };
        let [mut major, mut minor, mut patch] = [0; 3];
        // SAFETY: that is the function's signature, and its library stays loaded.
        unsafe { std::mem::transmute::<usize, GetVersion>(get_version)(&mut major, &mut minor, &mut patch) };
        Some(major)
    }

    /// Fails unless our calls reach this LLVM, and it has the version that we were built for.
    pub fn check(self) -> Result<(), String> {
        if let Some(found) = *WRONG_VERSION {
            return Err(format!(
                "llvm-addrspaces was built for LLVM {MAJOR} but is loaded into LLVM {found}; rebuild it for LLVM {found}"
            ));
        }
        if self == Self::own() {
            return Ok(());
        }
        let theirs = self.major().map_or("another LLVM".into(), |major| format!("LLVM {major}"));
        Err(format!(
            "llvm-addrspaces loaded a second LLVM: it is linked to its own LLVM {MAJOR}, and the caller uses {theirs}; \
             rebuild it against the caller's LLVM"
        ))
    }

    /// Like `check`, for the LLVM that a caller says it uses. Success holds for all later calls.
    pub fn check_declared(self) -> Result<(), String> {
        self.check().map(|()| CALLER_USES_OURS.store(true, Ordering::Relaxed))
    }

    /// One copy of LLVM cannot read the errors of another.
    pub fn new_error(self, message: &CStr) -> LLVMErrorRef {
        type Create = unsafe extern "C" fn(*const c_char) -> LLVMErrorRef;
        let theirs = (self != Self::own()).then(|| self.symbol(c"LLVMCreateStringError")).flatten();
        // SAFETY: that is the function's signature, and it copies the C string.
        unsafe {
            theirs.map_or(LLVMCreateStringError as Create, |found| std::mem::transmute::<usize, Create>(found))(
                message.as_ptr(),
            )
        }
    }
}

#[cfg(unix)]
mod loader {
    use std::ffi::{CStr, c_void};
    use std::mem::MaybeUninit;

    /// # Safety
    ///
    /// `library` is an open library or `RTLD_DEFAULT`.
    unsafe fn symbol(library: *mut c_void, name: &CStr) -> Option<usize> {
        // SAFETY: by this function's contract.
        Some(unsafe { libc::dlsym(library, name.as_ptr()) } as usize).filter(|&address| address != 0)
    }

    pub fn global_symbol(name: &CStr) -> Option<usize> {
        // SAFETY: `RTLD_DEFAULT` is allowed.
        unsafe { symbol(libc::RTLD_DEFAULT, name) }
    }

    /// Looks in the shared library that holds `address`.
    pub fn symbol_beside(address: usize, name: &CStr) -> Option<usize> {
        let mut info = MaybeUninit::uninit();
        // SAFETY: `dladdr` takes any address, and fills `info` if it succeeds. `RTLD_NOLOAD` runs no code, and the
        // library is open while it is searched.
        unsafe {
            if libc::dladdr(address as *const c_void, info.as_mut_ptr()) == 0 {
                return None;
            }
            let library = libc::dlopen(info.assume_init().dli_fname, libc::RTLD_LAZY | libc::RTLD_NOLOAD);
            if library.is_null() {
                return None;
            }
            let found = symbol(library, name);
            libc::dlclose(library);
            found
        }
    }
}

/// Elsewhere an import names its library, so it cannot reach another one.
#[cfg(not(unix))]
mod loader {
    use std::ffi::CStr;

    pub fn global_symbol(_name: &CStr) -> Option<usize> {
        None
    }

    pub fn symbol_beside(_address: usize, _name: &CStr) -> Option<usize> {
        None
    }
}
