//! Changes the types of a module in place.
//!
//! [`retype`] is the one walk that gives every field its new type, constant or attributes. It cannot fail, and the IR is
//! invalid from its first step to its last. A [`Survey`] is the same walk with a map that moves nothing: it finds what
//! is in use, so that a pass can ask its caller, and refuse, while the module is untouched.
//!
//! [`retype_behind_casts`] changes chosen globals alone, and [`SignatureChange`] chosen parameters and results.
//!
//! Types, constants, attribute lists and metadata belong to the context. They are rebuilt, never changed.

mod casts;
mod constants;
mod debug_spaces;
mod direct_calls;
mod editor;
mod intrinsics;
mod mentions;
mod metadata;
mod node_search;
mod signatures;
mod spaces;
mod struct_names;
mod struct_reuse;
mod symbols;
mod threads;
mod types;
mod walk;

pub use constants::ConstantMap;
pub use debug_spaces::renumber_debug_spaces;
pub use direct_calls::{STACK_SLOTS, must_hide_callee, settle_if_direct};
pub use intrinsics::{declare, redeclare};
pub use mentions::Mentions;
pub use signatures::{SignatureChange, forget_changed_variants};
pub use spaces::{Detours, SpaceMap};
pub use struct_names::has_versions;
pub use symbols::{is_named_in_metadata, replace_symbols, retype_behind_casts};
pub use types::{TypeMap, map_one_type};
pub use walk::{NodeScope, Survey, retype};
