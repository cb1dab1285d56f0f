//! Turns errors into LLVM's, and tells their kinds.

use super::strings::c_string;
use crate::llvm::errors;
use crate::llvm::host::Library;
use crate::llvm::pass_manager::catch_panic;
use crate::passes::check_llvm;
use crate::{Error, ErrorKind};
use llvm_sys::error::LLVMErrorRef;
use std::ffi::c_uint;

/// Kind: the error is null.
pub const LLVMAddrspacesNoError: c_uint = 0;

/// Kind: the change would miscompile the module or make it invalid. The refusing pass changed nothing.
pub const LLVMAddrspacesErrorRefused: c_uint = 1;

/// Kind: a pipeline, an option or an argument makes no sense, or a callback gave up.
pub const LLVMAddrspacesErrorInvalidArgument: c_uint = 2;

/// Kind: the library was built for another LLVM than the caller's.
pub const LLVMAddrspacesErrorWrongLLVM: c_uint = 3;

/// Kind: LLVM reported an error of its own.
pub const LLVMAddrspacesErrorFromLLVM: c_uint = 4;

/// Kind: a fault in this library. The module may be damaged.
pub const LLVMAddrspacesErrorInternal: c_uint = 5;

/// The kind of an error and its message.
pub(super) type Failure = (c_uint, String);

/// Runs `work`, and keeps panics from crossing into C.
pub(super) fn caught(work: impl FnOnce() -> Result<(), Error>) -> Result<(), Failure> {
    let outcome = catch_panic(work).map_err(|message| (LLVMAddrspacesErrorInternal, message))?;
    outcome.map_err(|error| {
        let kind = match error.kind() {
            ErrorKind::Refused => LLVMAddrspacesErrorRefused,
            ErrorKind::InvalidArgument => LLVMAddrspacesErrorInvalidArgument,
            ErrorKind::WrongLlvm => LLVMAddrspacesErrorWrongLLVM,
            ErrorKind::Llvm => LLVMAddrspacesErrorFromLLVM,
            ErrorKind::Internal => LLVMAddrspacesErrorInternal,
        };
        (kind, error.to_string())
    })
}

/// An error that the LLVM `reader` can read.
pub(super) fn error_for(reader: Library, outcome: Result<(), Failure>) -> LLVMErrorRef {
    let Err((kind, message)) = outcome else { return std::ptr::null_mut() };
    let message = c_string(&message);
    // Only the C API is safe to call in the wrong LLVM.
    if kind == LLVMAddrspacesErrorWrongLLVM { reader.new_error(&message) } else { errors::with_code(kind, &message) }
}

/// The kind of an error that this library gave, such as `LLVMAddrspacesErrorRefused`. Ask before you read its message,
/// which frees it. Later releases may add kinds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesGetErrorKind(Failure: LLVMErrorRef) -> c_uint {
    if Failure.is_null() {
        return LLVMAddrspacesNoError;
    }
    // SAFETY: the header asks for a live error.
    let code = catch_panic(|| check_llvm().ok().and_then(|()| unsafe { errors::code_of(Failure) }));
    code.map_or(LLVMAddrspacesErrorInternal, |code| code.unwrap_or(LLVMAddrspacesErrorWrongLLVM))
}
