//! Changes the types of a module in place.
//!
//! [`retype`] is the one walk that gives every field its new type, constant or attributes. It cannot fail, and the IR is
//! invalid from its first step to its last. A [`Survey`] is the same walk with a map that moves nothing: it finds what
//! is in use, so that a pass can ask its caller, and refuse, while the module is untouched.
//!
//! Types, constants, attribute lists and metadata belong to the context. They are rebuilt, never changed.

mod casts;
mod checks;
mod constants;
mod editor;
mod metadata;
mod node_search;
mod spaces;
mod struct_names;
mod struct_reuse;
mod symbols;
mod threads;
mod types;
mod walk;

pub use checks::{Checks, Intrinsics};
pub use constants::ConstantMap;
pub use spaces::SpaceMap;
pub use struct_names::has_versions;
pub use symbols::{is_named_in_metadata, replace_symbols, retype_behind_casts};
pub use types::{TypeMap, ViaGeneric, map_one_type};
pub use walk::{NodeScope, Survey, retype};
