//! Asks the dynamic loader where symbols are. Outside Unix an import names its library and cannot reach another one, so
//! nothing is found there.

pub(super) use system::{global_symbol, in_one_file, symbol_beside};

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

#[cfg(not(unix))]
mod system {
    use std::ffi::CStr;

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
