//! What only the command needs: reading, verifying and writing a module that it owns.

use super::Module;
use super::ffi::{Slice, take_message};
use super::pass_manager::Target;
use crate::{Error, Report};
use llvm_sys::analysis::{LLVMVerifierFailureAction, LLVMVerifyModule};
use llvm_sys::bit_writer::LLVMWriteBitcodeToMemoryBuffer;
use llvm_sys::core::*;
use llvm_sys::error_handling::LLVMInstallFatalErrorHandler;
use llvm_sys::target_machine::*;
use once_cell::sync::OnceCell;
use std::ffi::{CStr, CString, c_char};
use std::ptr::null_mut;

// SAFETY: the function has no requirements.
unsafe extern "C" {
    safe fn las_initialize_targets();
}

/// LLVM gives up on some bad input. Makes that print `prefix` and the reason, and exit with status 1.
pub fn exit_on_fatal_error(prefix: String) {
    static PREFIX: OnceCell<String> = OnceCell::new();
    extern "C" fn handler(reason: *const c_char) {
        // SAFETY: LLVM passes a C string.
        let reason = unsafe { CStr::from_ptr(reason) }.to_string_lossy();
        eprintln!("{}{}", PREFIX.get().map_or("", String::as_str), reason.trim_end());
        std::process::exit(1);
    }
    if PREFIX.set(prefix).is_ok() {
        // SAFETY: this is the only handler that the process installs.
        unsafe { LLVMInstallFatalErrorHandler(Some(handler)) }
    }
}

/// A module in a context of its own. Neither is ever freed: that takes longer than the passes, and the command ends.
pub struct LoadedModule(Module<'static>);

impl LoadedModule {
    /// Reads text or bitcode. An error starts with `name`.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let name = CString::new(name).map_err(|error| error.to_string())?;
        let (mut module, mut message) = (null_mut(), null_mut());
        // SAFETY: the parser takes over the buffer, and gives a module or a message.
        unsafe {
            let buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(bytes.as_ptr().cast(), bytes.len(), name.as_ptr());
            #[allow(deprecated, reason = "its successor is missing before LLVM 22")]
            if llvm_sys::ir_reader::LLVMParseIRInContext(LLVMContextCreate(), buffer, &mut module, &mut message) != 0 {
                return Err(String::from_utf8_lossy(&take_message(message)).trim_end().into());
            }
            Ok(Self(Module::from_raw(module)))
        }
    }

    /// Gives the verifier's complaints, if any.
    pub fn verify(&self) -> Result<(), String> {
        let mut message = null_mut();
        // SAFETY: the module is live, and the message is ours.
        let (broken, message) = unsafe {
            let action = LLVMVerifierFailureAction::LLVMReturnStatusAction;
            (LLVMVerifyModule(self.0.handle.raw(), action, &mut message), take_message(message))
        };
        if broken == 0 { Ok(()) } else { Err(String::from_utf8_lossy(&message).trim_end().into()) }
    }

    /// Runs a pipeline, with the target machine of the module's triple if LLVM has one.
    // Inlining keeps the references to every back end out of the library.
    #[inline]
    pub fn run_pipeline(&mut self, text: &str) -> Result<Report, Error> {
        las_initialize_targets();
        let target = self.target();
        crate::pipeline::run(&mut self.0, target, text)
    }

    fn target(&self) -> Target {
        let (triple, none) = (self.0.triple().as_ptr(), c"".as_ptr());
        let mut target = null_mut();
        // SAFETY: the strings are C strings, and the machine is never freed.
        unsafe {
            if LLVMGetTargetFromTriple(triple, &mut target, null_mut()) != 0 {
                return Target::NONE;
            }
            let (level, relocation) = (LLVMCodeGenOptLevel::LLVMCodeGenLevelDefault, LLVMRelocMode::LLVMRelocDefault);
            let model = LLVMCodeModel::LLVMCodeModelDefault;
            Target::from_raw(LLVMCreateTargetMachine(target, triple, none, none, level, relocation, model))
        }
    }

    /// The module as IR text.
    pub fn to_text(&self) -> Vec<u8> {
        // SAFETY: the module is live, and the message is ours.
        unsafe { take_message(LLVMPrintModuleToString(self.0.handle.raw())) }
    }

    /// The module as bitcode.
    pub fn to_bitcode(&self) -> Vec<u8> {
        // SAFETY: the module is live, and the buffer is copied before it is freed.
        unsafe {
            let buffer = LLVMWriteBitcodeToMemoryBuffer(self.0.handle.raw());
            let bytes =
                Slice::from_raw(LLVMGetBufferStart(buffer).cast::<u8>(), LLVMGetBufferSize(buffer)).get().to_vec();
            LLVMDisposeMemoryBuffer(buffer);
            bytes
        }
    }
}
