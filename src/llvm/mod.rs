//! Typed handles to LLVM's objects. All `unsafe` code outside the C ABI, and every version difference, is here.
//!
//! # Contract
//!
//! The `safe` declarations of shim functions rest on these rules.
//!
//! | Rule | Checked by |
//! |---|---|
//! | The declarations match the shim. | the C++ compiler, through the generated `shim/declarations.h` |
//! | A handle has the class that its type names. | the conversions, such as [`Value::as_call`] |
//! | An operand exists, and an enum from C++ is in range. | each access |
//! | Shared constants never change, and what is erased is unused. | debug builds, with LLVM's own assertions |
//! | Handles stay on their thread. | the Rust compiler; [`Shared`] is the view that may cross |
//! | Code that erases an object drops its handles. | nothing, so no handle is public; see also [`Watch`] |

mod attributes;
mod batch;
mod builder;
mod call;
mod constant;
mod context;
mod control_flow;
mod debug_info;
mod edges;
pub mod errors;
mod ffi;
mod folding;
mod gep;
mod glob;
mod global;
pub mod host;
mod hot;
mod instruction;
mod intrinsic;
mod layout;
mod loader;
mod machine;
mod metadata;
mod module;
mod opcode;
mod packing;
pub mod pass_manager;
#[cfg(feature = "cli")]
pub mod process;
mod shared;
#[cfg(feature = "cli")]
pub mod tool;
mod types;
mod unusual;
mod value;
mod value_ref;
mod variable;
mod verifier;
pub mod version;
mod watch;

pub use attributes::{AttributeKind, AttributeList, AttributeSet, Attributes, Place, fixed_metadata_name};
pub use batch::{Attachments, Batch, Field, Holdings, RecordEntry, TypeField, Wanted};
pub use builder::{Arithmetic, Builder};
pub use call::Call;
pub use control_flow::{Block, OrderedBlock, Phi};
pub use debug_info::DebugType;
pub use edges::EdgeSplitter;
pub use ffi::push_all;
pub use gep::{Gep, GepStep};
pub use glob::Glob;
pub use global::{Function, Global, Visibility};
pub use hot::hot;
pub use instruction::{Comparison, Instruction, Outline};
pub use intrinsic::Intrinsic;
pub use layout::PointerLayout;
pub use machine::TargetMachine;
pub use metadata::{Attachment, DebugRecord, Metadata, MetadataKind, NamedMetadata, RecordField};
pub use module::{Context, Module, OwnedModule};
pub use opcode::Opcode;
pub use packing::{PackedField, pack_fields};
pub use shared::Shared;
pub use types::{Shape, Type, WideFloat};
pub use value::{Use, Value, ValueKind};
pub use value_ref::ValueRef;
pub use watch::Watch;

/// The largest address space that LLVM can store.
pub const MAX_SPACE: u32 = (1 << 24) - 1;

/// A pointer to one of LLVM's objects.
pub trait Handle: Copy + Eq + std::hash::Hash {
    fn address(self) -> usize;
}
