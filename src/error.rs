//! The error of every fallible function.

use std::fmt;

/// Why a call failed. Its text names the cause and the way out.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The classes of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The change would miscompile the module or make it invalid. The refusing pass changed nothing.
    Refused,
    /// A pipeline, an option or an argument makes no sense.
    InvalidArgument,
    /// The library was built for another LLVM than the one in this process.
    WrongLlvm,
    /// LLVM reported an error of its own, for instance while reading a lazily loaded module.
    Llvm,
    /// A pass in a pipeline has panicked, which is a fault in this crate. The module may be damaged.
    Internal,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub(crate) fn refused(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Refused, message)
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidArgument, message)
    }

    pub(crate) fn in_pass(self, pass: &str) -> Self {
        Self::new(self.kind, format!("{pass}: {self}"))
    }

    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
