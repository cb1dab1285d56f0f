//! What the command needs from its process: a message where LLVM would crash, and the descriptors that it was given.

use llvm_sys::error_handling::LLVMInstallFatalErrorHandler;
use once_cell::sync::OnceCell;
use std::ffi::{CStr, c_char, c_int};
use std::{io, thread};

/// LLVM recurses when it reads, verifies or writes nested types, constants and metadata.
pub const STACK_MIB: usize = if usize::BITS >= 64 { 512 } else { 128 };

static PREFIX: OnceCell<String> = OnceCell::new();

/// Runs `work` on a large stack. If LLVM gives up, or the stack runs out, the process prints `prefix` and the reason, and
/// exits with status 1. Call it once.
pub fn run_guarded<T: Send>(prefix: String, work: impl FnOnce() -> T + Send) -> io::Result<T> {
    extern "C" fn on_fatal_error(reason: *const c_char) {
        // SAFETY: LLVM passes a C string.
        let reason = unsafe { CStr::from_ptr(reason) }.to_string_lossy();
        eprintln!("{}{}", PREFIX.get().map_or("", String::as_str), reason.trim_end());
        std::process::exit(1);
    }
    PREFIX.set(prefix).expect("this runs once");
    // SAFETY: this is the only handler that the process installs.
    unsafe { LLVMInstallFatalErrorHandler(Some(on_fatal_error)) };
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_MIB << 20).spawn_scoped(scope, || {
            #[cfg(unix)]
            signals::install();
            work()
        })?;
        Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// Writes where the descriptor stands. Opening `/dev/fd/N` would give a position of its own on Linux.
pub fn write_to_descriptor(descriptor: c_int, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        // SAFETY: the pointer and the length lie within `bytes`, and a descriptor that is not open gives an error.
        let written = unsafe { libc::write(descriptor, bytes.as_ptr().cast(), bytes.len().min(1 << 30) as _) };
        match usize::try_from(written).map_err(|_| io::Error::last_os_error()) {
            Ok(count) => bytes = &bytes[count..],
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

#[cfg(unix)]
mod signals {
    use super::{PREFIX, STACK_MIB};
    use std::ffi::{c_int, c_void};
    use std::sync::atomic::{AtomicUsize, Ordering};

    /// Near the end of the stack, at which it starts to fill.
    static STACK_TOP: AtomicUsize = AtomicUsize::new(0);

    /// More than any one frame, and than the guard pages.
    const MARGIN: usize = 1 << 20;

    extern "C" fn on_fault(signal: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
        // SAFETY: the system passes a valid `info`, and all that is called here is allowed in a signal handler.
        unsafe {
            let depth = STACK_TOP.load(Ordering::Relaxed).wrapping_sub((*info).si_addr().addr());
            if depth.abs_diff(STACK_MIB << 20) > MARGIN {
                // Any other fault happens again, and ends the process in the usual way.
                libc::signal(signal, libc::SIG_DFL);
                return;
            }
            let reason = "its types, constants or metadata are nested too deeply for LLVM, which ran out of stack\n";
            for text in [PREFIX.get().map_or("", String::as_str), reason] {
                libc::write(libc::STDERR_FILENO, text.as_ptr().cast(), text.len());
            }
            libc::_exit(1);
        }
    }

    /// Call it first thing on the thread with the large stack.
    pub fn install() {
        // SAFETY: all zeros is an empty `sigaction`. Rust gives each thread the second stack that the handler runs on.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            STACK_TOP.store((&raw const action).addr(), Ordering::Relaxed);
            action.sa_sigaction = on_fault as *const () as usize;
            action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
            for signal in [libc::SIGSEGV, libc::SIGBUS] {
                libc::sigaction(signal, &action, std::ptr::null_mut());
            }
            // A write past the limit on file size then fails like any other, and is cleaned up.
            libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
        }
    }
}
