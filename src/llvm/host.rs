//! Checks that the LLVM in this process is the one that the library was built for.

use super::loader;
use super::version::MAJOR;
use llvm_sys::error::{LLVMCreateStringError, LLVMErrorRef};
use once_cell::sync::Lazy;
use std::ffi::{CStr, c_char};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

/// One copy of LLVM in the process, known by the address of its `LLVMContextCreate`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Library(usize);

/// Addresses in the LLVM that our calls reach, or 0.
#[repr(C)]
struct LinkedSymbols {
    with_abi_checks: usize,
    without_abi_checks: usize,
    get_version: usize,
}

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_linked_symbols() -> LinkedSymbols;
    safe fn las_expects_abi_checks() -> bool;
}

/// What is wrong with the LLVM that our calls reach.
static MISMATCH: Lazy<Option<String>> = Lazy::new(|| wrong_version().or_else(wrong_assertions).or_else(split_calls));

/// The program's LLVM, if it is not the one that our calls reach.
static PROGRAMS_OTHER: Lazy<Option<Library>> =
    Lazy::new(|| loader::global_symbol(c"LLVMContextCreate").map(Library).filter(|&global| global != Library::own()));

/// Programs neither call it nor take its address, which could put a stand-in for it into them.
const RARE_FUNCTION: &CStr = c"LLVMGetPreviousGlobalIFunc";

/// Whether a caller has shown that it uses our LLVM, whichever the program has.
static CALLER_USES_OURS: AtomicBool = AtomicBool::new(false);

impl Library {
    pub fn of(context_create: unsafe extern "C" fn() -> llvm_sys::prelude::LLVMContextRef) -> Self {
        Self(loader::address_of(context_create))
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

    /// Like `symbol`, but for our own LLVM it falls back on what the linker found.
    fn symbol_or(self, name: &CStr, linked: usize) -> Option<usize> {
        let is_ours = || linked != 0 && self == Self::own() && loader::in_one_file(self.0, linked);
        self.symbol(name).or_else(|| is_ours().then_some(linked))
    }

    fn major(self) -> Option<u32> {
        /// The only supported version without `LLVMGetVersion`.
        const UNVERSIONED: u32 = 15;
        type GetVersion = unsafe extern "C" fn(&mut u32, &mut u32, &mut u32);
        let Some(get_version) = self.symbol_or(c"LLVMGetVersion", las_linked_symbols().get_version) else {
            // A program may export only some of its LLVM, so this asks for a function that nobody needs.
            return self.symbol(RARE_FUNCTION).map(|_| UNVERSIONED);
        };
        let [mut major, mut minor, mut patch] = [0; 3];
        // SAFETY: that is the function's signature, and its library stays loaded.
        unsafe { std::mem::transmute::<usize, GetVersion>(get_version)(&mut major, &mut minor, &mut patch) };
        Some(major)
    }

    /// Fails unless our calls reach this LLVM, and it is the kind that we were built for.
    #[inline(always)]
    pub fn check(self) -> Result<(), String> {
        if MISMATCH.is_none() && self == Self::own() { Ok(()) } else { Err(self.problem()) }
    }

    #[cold]
    fn problem(self) -> String {
        if let Some(mismatch) = &*MISMATCH {
            return mismatch.clone();
        }
        let theirs = self.major().map_or("another LLVM".into(), |major| format!("LLVM {major}"));
        format!(
            "llvm-addrspaces loaded a second LLVM: it is linked to its own LLVM {MAJOR}, and the caller uses {theirs}; \
             rebuild it against the caller's LLVM"
        )
    }

    /// Like `check`, for the LLVM that a caller says it uses. Success holds for all later calls.
    pub fn check_declared(self) -> Result<(), String> {
        self.check().map(|()| CALLER_USES_OURS.store(true, Ordering::Relaxed))
    }

    /// One copy of LLVM cannot read the errors of another.
    pub fn new_error(self, message: &CStr) -> LLVMErrorRef {
        type Create = unsafe extern "C" fn(*const c_char) -> LLVMErrorRef;
        let theirs = (self != Self::own()).then(|| self.symbol(c"LLVMCreateStringError")).flatten();
        if self != Self::own() && theirs.is_none() {
            // The caller will get an error, and no text out of it.
            let _ = writeln!(std::io::stderr(), "error: {}", message.to_string_lossy());
        }
        // SAFETY: that is the function's signature, and it copies the C string.
        unsafe {
            theirs.map_or(LLVMCreateStringError as Create, |found| std::mem::transmute::<usize, Create>(found))(
                message.as_ptr(),
            )
        }
    }
}

fn wrong_version() -> Option<String> {
    let found = Library::own().major().filter(|&found| found != MAJOR)?;
    Some(format!(
        "llvm-addrspaces was built for LLVM {MAJOR} but is loaded into LLVM {found}; rebuild it for LLVM {found}"
    ))
}

/// Assertions bring the ABI checks with them, which add fields to LLVM's classes.
fn wrong_assertions() -> Option<String> {
    let linked = las_linked_symbols();
    let (built, found, sign, address) = match las_expects_abi_checks() {
        true => ("with", "without", c"_ZN4llvm24DisableABIBreakingChecksE", linked.without_abi_checks),
        false => ("without", "with", c"_ZN4llvm23EnableABIBreakingChecksE", linked.with_abi_checks),
    };
    Library::own().symbol_or(sign, address).map(|_| {
        format!(
            "llvm-addrspaces was built for LLVM {MAJOR} {built} assertions but is loaded into LLVM {MAJOR} {found} \
             assertions; rebuild it against the headers of that LLVM"
        )
    })
}

/// A program's static LLVM takes those of our calls that it has a function for, and our own libLLVM gets the others.
fn split_calls() -> Option<String> {
    let (here, reached) =
        (split_calls as *const () as usize, llvm_sys::core::LLVMGetPreviousGlobalIFunc as *const () as usize);
    let brought = loader::symbol_beside(here, RARE_FUNCTION)?;
    (brought != reached && !loader::in_one_file(here, reached)).then(|| {
        format!(
            "llvm-addrspaces loaded a second LLVM: it is linked to a shared LLVM {MAJOR}, and the program has its own; \
             rebuild it against the program's LLVM"
        )
    })
}
