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
            #[cfg(windows)]
            exceptions::install();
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

#[cfg(any(unix, windows))]
fn full_stack_message() -> [&'static str; 2] {
    let reason = "its types, constants or metadata are nested too deeply for LLVM, which ran out of stack\n";
    [PREFIX.get().map_or("", String::as_str), reason]
}

#[cfg(windows)]
mod exceptions {
    use std::ffi::c_void;
    use std::ptr::null_mut;

    /// It gets a pointer to a pointer to a record, which starts with the exception's code.
    type Handler = extern "system" fn(&&u32) -> i32;

    #[link(name = "kernel32")]
    // SAFETY: these are the signatures in windows.h.
    unsafe extern "system" {
        safe fn AddVectoredExceptionHandler(is_first: u32, handler: Handler) -> *mut c_void;
        safe fn GetCurrentProcess() -> *mut c_void;
        safe fn GetStdHandle(which: u32) -> *mut c_void;
        fn WriteFile(file: *mut c_void, bytes: *const u8, count: u32, written: &mut u32, position: *mut c_void) -> i32;
        fn TerminateProcess(process: *mut c_void, status: u32) -> i32;
    }

    extern "system" fn on_exception(code: &&u32) -> i32 {
        const STACK_OVERFLOW: u32 = 0xc000_00fd;
        const STANDARD_ERROR: u32 = -12i32 as u32;
        const ASK_THE_NEXT: i32 = 0;
        if **code == STACK_OVERFLOW {
            // Little stack is left, and the C library's `write` and `exit` need more.
            for text in super::full_stack_message() {
                // SAFETY: the pointer and the length are those of `text`, and a bad handle gives an error.
                unsafe {
                    WriteFile(GetStdHandle(STANDARD_ERROR), text.as_ptr(), text.len() as u32, &mut 0, null_mut())
                };
            }
            // SAFETY: the handle is this process's.
            unsafe { TerminateProcess(GetCurrentProcess(), 1) };
        }
        ASK_THE_NEXT
    }

    pub fn install() {
        AddVectoredExceptionHandler(1, on_exception);
    }
}

#[cfg(unix)]
mod signals {
    use super::STACK_MIB;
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
            for text in super::full_stack_message() {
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
