//! The entry point that makes the shared library a plugin for `opt`.

use super::managers::register;
use super::try_guarded;
use crate::llvm::version;
use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

/// Must match `llvm::PassPluginLibraryInfo`.
#[repr(C)]
struct PluginInfo {
    api_version: u32,
    name: *const c_char,
    version: *const c_char,
    register: Option<unsafe extern "C" fn(*mut c_void)>,
    later_callbacks: MaybeUninit<[*const c_void; version::LATER_PLUGIN_CALLBACKS]>,
}

unsafe extern "C" fn register_passes(builder: *mut c_void) {
    // SAFETY: the host passes its `PassBuilder`.
    unsafe { register(builder, true) }
}

/// cbindgen:ignore
#[unsafe(no_mangle)]
extern "C" fn llvmGetPassPluginInfo() -> PluginInfo {
    let (name, version) = (c"llvm-addrspaces".as_ptr(), concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast());
    match try_guarded(|| Ok(())) {
        Ok(()) => PluginInfo {
            api_version: version::PLUGIN_API,
            name,
            version,
            register: Some(register_passes),
            later_callbacks: MaybeUninit::zeroed(),
        },
        Err((_, problem)) => {
            eprintln!("error: {problem}");
            // No host accepts version 0. An older one has left no room for the later fields.
            PluginInfo { api_version: 0, name, version, register: None, later_callbacks: MaybeUninit::uninit() }
        }
    }
}
