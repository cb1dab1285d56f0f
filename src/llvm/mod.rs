//! Typed handles to LLVM's objects. All `unsafe` code outside the C ABI, and every version difference, is here.
//!
//! # Contract
//!
//! A handle lives as long as its context, unless the crate erases the object. Code that erases one drops its handles,
//! and it calls a method only on the kinds of object that the method names. That is not enforced, so no handle is
//! public. The `safe` declarations of shim functions rest on this contract and on matching the shim's definitions.

mod attributes;
mod body;
mod builder;
mod constant;
mod control_flow;
mod ffi;
mod glob;
mod global;
pub mod host;
mod instruction;
mod intrinsic;
mod layout;
mod metadata;
mod module;
pub mod pass_manager;
#[cfg(feature = "cli")]
pub mod tool;
mod types;
mod value;
mod value_ref;
pub mod version;

pub use attributes::{AttributeKind, AttributeList, Place};
pub use body::{Batch, BodyReader, Field};
pub use builder::{Arithmetic, Builder};
pub use control_flow::{Block, OrderedBlock};
pub use glob::Glob;
pub use global::{Function, Global};
pub use instruction::{GepStep, Instruction, Opcode};
pub use intrinsic::Intrinsic;
pub use layout::PointerLayout;
pub use metadata::{DebugRecord, Metadata, MetadataKind, NamedMetadata, RecordField};
pub use module::{Context, Module};
pub use types::Type;
pub use value::{Use, Value, ValueKind};
pub use value_ref::ValueRef;

/// The largest address space that LLVM can store.
pub const MAX_SPACE: u32 = (1 << 24) - 1;

/// A pointer to one of LLVM's objects.
pub trait Handle: Copy + Eq + std::hash::Hash {
    fn address(self) -> usize;

    /// Starts to load the object into the processor's cache.
    fn prefetch(self) {
        #[cfg(target_arch = "x86_64")]
        for line in [0, 64] {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            // SAFETY: a prefetch accesses no memory, and every x86-64 processor has SSE.
            unsafe { _mm_prefetch::<_MM_HINT_T0>((self.address() + line) as *const i8) }
        }
    }
}
