//! Changes how LLVM IR represents pointers, in place, for LLVM 15 to 23.
//!
//! ```
//! use llvm_addrspaces::{Error, Module, remove_addrspaces};
//!
//! /// # Safety
//! ///
//! /// `raw` is a module that nothing else is using.
//! unsafe fn flatten(raw: llvm_sys::prelude::LLVMModuleRef) -> Result<bool, Error> {
//!     let mut module = unsafe { Module::from_raw(raw) };
//!     remove_addrspaces(&mut module, |space| if space == 3 { 3 } else { 0 })
//! }
//! ```
//!
//! | To | Call |
//! |---|---|
//! | remove or renumber address spaces | [`remove_addrspaces`], [`remove_julia_addrspaces`], [`remove_ni`] |
//! | get rid of generic pointers | [`narrow_addrspaces`], [`lower_generic_pointers`] |
//! | take a module to another GPU or CPU | [`retarget`] |
//! | change the space of chosen values | [`move_globals`], [`move_functions`], [`move_params`], [`move_allocas`], [`propagate_addrspaces`] |
//! | turn variables into kernel parameters, and back | [`pack_variables`], [`unpack_params`] |
//! | find the object behind a pointer | [`BasePointers`], [`lower_base_pointers`] |
//! | merge bases and offsets in place of derived pointers | [`split_derived_pointers`], [`split_derived_pointers_in`] |
//! | turn pointers into integers | [`replace_ptrs_with_ints`] |
//! | mix these with LLVM's passes | [`run_pipeline`] |
//!
//! A function that refuses leaves the module as it was. The build takes the LLVM that `LLVM_CONFIG` names, or else the
//! newest that it finds; the features `llvm15` to `llvm23` pin one.

#![deny(unsafe_code)]

#[cfg(all(llvm_missing, not(doc)))]
compile_error!(include_str!(concat!(env!("OUT_DIR"), "/llvm-missing.txt")));

mod analysis;
mod cache;
mod error;
mod graph;
mod launch;
mod report;
mod targets;

/// The layers that may change IR. Whatever edits is visible only in here, so `analysis` and `targets` cannot call it.
#[path = ""]
mod edit {
    #[allow(unsafe_code)]
    mod capi;
    #[allow(unsafe_code)]
    pub mod llvm;
    pub mod passes;
    pub mod pipeline;
    pub mod rewrite;
}
use edit::{llvm, passes, pipeline, rewrite};

pub use error::{Error, ErrorKind};
pub use launch::{Kernel, LocalOffset, Parameter, ParameterSource};
pub use llvm::{Module, ValueRef};
pub use passes::base_pointers::{BasePointerOptions, BasePointers, lower_base_pointers};
pub use passes::base_pointers::{SplitOptions, split_derived_pointers, split_derived_pointers_in};
pub use passes::declare::Destination;
pub use passes::generic::{LowerOptions, NarrowOptions, lower_generic_pointers, narrow_addrspaces};
pub use passes::moves::{AddressTaken, MoveOptions, move_allocas, move_functions, move_globals, move_params};
pub use passes::propagate::{propagate_addrspaces, propagate_julia_addrspaces};
pub use passes::ptrs_to_ints::{PtrsToIntsOptions, replace_ptrs_with_ints, verify_ptrs_as_ints};
pub use passes::remove::{
    RemoveOptions, map_julia_space, remove_addrspaces, remove_addrspaces_with, remove_julia_addrspaces,
    remove_julia_addrspaces_with,
};
pub use passes::remove_ni::remove_ni;
pub use passes::retarget::{RetargetOptions, retarget};
pub use passes::variables::{Memory, PackOptions, UnpackOptions, pack_variables, unpack_params};
pub use pipeline::run_pipeline;
pub use report::{Block, DerivedMerge, GenericPointer, Report};

/// Serves the `llvm-addrspaces` command alone, and may change in any release.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod command_support {
    pub use crate::llvm::process::{STACK_MIB, run_guarded, write_to_descriptor};
    pub use crate::llvm::tool::LoadedModule;
    pub use crate::llvm::version::MAJOR as LLVM_MAJOR;
    pub use crate::passes::declarations;
    pub use crate::targets::layout_of;
}
