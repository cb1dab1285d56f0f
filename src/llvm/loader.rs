//! Asks the dynamic loader where symbols are.

pub(super) use system::{address_of, global_symbol, in_one_file, symbol_beside};

type ContextCreate = unsafe extern "C" fn() -> llvm_sys::prelude::LLVMContextRef;

#[cfg(unix)]
mod system {
    use std::ffi::{CStr, c_void};
    use std::mem::MaybeUninit;

    /// # Safety
    ///
    /// `library` is an open library or `RTLD_DEFAULT`.
    unsafe fn symbol(library: *mut c_void, name: &CStr) -> Option<usize> {
        // SAFETY: by this function's contract.
        Some(unsafe { libc::dlsym(library, name.as_ptr()) } as usize).filter(|&address| address != 0)
    }

    fn file_of(address: usize) -> Option<libc::Dl_info> {
        let mut info = MaybeUninit::uninit();
        // SAFETY: `dladdr` takes any address, and fills `info` if it succeeds.
        unsafe { (libc::dladdr(address as *const c_void, info.as_mut_ptr()) != 0).then(|| info.assume_init()) }
    }

    /// The loader gives a function one address in the whole process.
    #[inline(always)]
    pub fn address_of(function: super::ContextCreate) -> usize {
        function as usize
    }

    pub fn global_symbol(name: &CStr) -> Option<usize> {
        // SAFETY: `RTLD_DEFAULT` is allowed.
        unsafe { symbol(libc::RTLD_DEFAULT, name) }
    }

    pub fn in_one_file(first: usize, second: usize) -> bool {
        file_of(first).map(|file| file.dli_fbase) == file_of(second).map(|file| file.dli_fbase)
    }

    /// Looks in the shared library that holds `address`, and in those that it needs.
    pub fn symbol_beside(address: usize, name: &CStr) -> Option<usize> {
        // SAFETY: `RTLD_NOLOAD` runs no code, and the library is open while it is searched.
        unsafe {
            let library = libc::dlopen(file_of(address)?.dli_fname, libc::RTLD_LAZY | libc::RTLD_NOLOAD);
            if library.is_null() {
                return None;
            }
            let found = symbol(library, name);
            libc::dlclose(library);
            found
        }
    }
}

#[cfg(windows)]
mod system {
    use std::ffi::{CStr, c_char, c_void};

    #[link(name = "kernel32")]
    // SAFETY: these are the signatures in libloaderapi.h.
    unsafe extern "system" {
        fn GetModuleHandleExW(flags: u32, address: *const u16, module: &mut *mut c_void) -> i32;
        fn GetProcAddress(module: *mut c_void, name: *const c_char) -> *mut c_void;
    }

    /// Each file knows an imported function by a stub of its own, which jumps there. On x86-64 this looks behind such
    /// stubs.
    pub fn address_of(function: super::ContextCreate) -> usize {
        /// A stub may lead to another, where a linker links incrementally.
        const MOST_STUBS: usize = 8;
        // SAFETY: each address is that of a function, or one to which a function jumps.
        let jumps = std::iter::successors(Some(function as usize), |&code| unsafe { jump_at(code) });
        jumps.take(MOST_STUBS).last().unwrap_or_default()
    }

    /// Where the code goes, if all that it does is to jump.
    ///
    /// # Safety
    ///
    /// `code` is the address of an instruction that can run.
    unsafe fn jump_at(code: usize) -> Option<usize> {
        if !cfg!(target_arch = "x86_64") {
            return None;
        }
        // SAFETY: code that can run on x86-64 can be read. This reads no byte past the one instruction, as 0xff always
        // has a second one, and else only the slot that the instruction reads.
        unsafe {
            let byte = |at: usize| ((code + at) as *const u8).read();
            // A distance of four bytes ends the instruction, and counts from there.
            let aim =
                |at: usize| (code + at + 4).wrapping_add_signed(((code + at) as *const i32).read_unaligned() as isize);
            match byte(0) {
                0xe9 => Some(aim(1)),
                0xff if byte(1) == 0x25 => Some((aim(2) as *const usize).read_unaligned()),
                _ => None,
            }
        }
    }

    fn file_of(address: usize) -> Option<*mut c_void> {
        const BY_ADDRESS_AND_UNCOUNTED: u32 = 4 | 2;
        let mut module = std::ptr::null_mut();
        // SAFETY: with these flags it takes any address, and reads nothing there.
        let is_found = unsafe { GetModuleHandleExW(BY_ADDRESS_AND_UNCOUNTED, address as *const u16, &mut module) };
        (is_found != 0).then_some(module)
    }

    /// An import names its library, so no symbol is global.
    pub fn global_symbol(_name: &CStr) -> Option<usize> {
        None
    }

    pub fn in_one_file(first: usize, second: usize) -> bool {
        file_of(first) == file_of(second)
    }

    /// Looks among the exports of the file that holds `address`.
    pub fn symbol_beside(address: usize, name: &CStr) -> Option<usize> {
        // SAFETY: the file is loaded, and the name is a C string.
        Some(unsafe { GetProcAddress(file_of(address)?, name.as_ptr()) } as usize).filter(|&found| found != 0)
    }
}

#[cfg(not(any(unix, windows)))]
mod system {
    use std::ffi::CStr;

    pub fn address_of(function: super::ContextCreate) -> usize {
        function as usize
    }

    pub fn global_symbol(_name: &CStr) -> Option<usize> {
        None
    }

    pub fn in_one_file(_first: usize, _second: usize) -> bool {
        false
    }

    pub fn symbol_beside(_address: usize, _name: &CStr) -> Option<usize> {
        None
    }
}
