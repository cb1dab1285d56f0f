//! Changes how LLVM IR represents pointers.

#![deny(unsafe_code)]

#[cfg(all(llvm_missing, not(doc)))]
compile_error!(include_str!(concat!(env!("OUT_DIR"), "/llvm-missing.txt")));

#[allow(unsafe_code)]
mod capi;
mod error;
mod graph;
#[allow(unsafe_code)]
mod llvm;
mod passes;
mod pipeline;
mod report;
mod retype;

pub use error::{Error, ErrorKind};
pub use llvm::Module;
pub use passes::remove::{
    RemoveOptions, map_julia_space, remove_addrspaces, remove_addrspaces_with, remove_julia_addrspaces,
};
pub use passes::remove_ni::remove_ni;
pub use pipeline::run_pipeline;
pub use report::Report;

/// Serves the `llvm-addrspaces` command alone, and may change in any release.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod command_support {
    pub use crate::llvm::tool::{LoadedModule, exit_on_fatal_error};
    pub use crate::llvm::version::MAJOR as LLVM_MAJOR;
    pub use crate::pipeline::{check_pipeline, describe_passes};
}
