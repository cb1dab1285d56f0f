//! Changes the types of a module in place.
//!
//! 1. A [`Survey`] reads the module. It finds the address spaces in use and lists what may need an edit.
//! 2. A [`Plan`] adds the map of spaces and builds the new types. The module is still untouched, so a pass can refuse.
//! 3. [`Plan::apply`] edits, and cannot fail. The IR is invalid from its first step to its last.
//!
//! [`retype_behind_casts`] changes chosen globals alone, with the same parts.
//!
//! Types, constants, attribute lists and metadata belong to the context. They are rebuilt, never changed.

mod apply;
mod casts;
mod constants;
mod instructions;
mod intrinsics;
mod mentions;
mod metadata;
mod scan;
mod spaces;
mod struct_names;
mod survey;
mod symbols;
mod types;

pub use apply::Plan;
pub use intrinsics::redeclare;
pub use mentions::Mentions;
pub use spaces::SpaceMap;
pub use survey::Survey;
pub use symbols::retype_behind_casts;
pub use types::map_one_type;
