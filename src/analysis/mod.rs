//! Where a pointer comes from, and who calls whom. Nothing here can change the module.
//!
//! Two searches share `Flow` and `Source`. `Pointers` goes back from the accesses of one function, and mostly stops
//! within a few steps. `generic` goes forward through a whole module. `numbers` follows addresses through integers.

mod addresses;
mod callers;
mod constants;
mod describe;
mod flow;
pub mod generic;
mod launches;
mod mentions;
pub mod numbers;
mod offsets;
mod printing;
mod slots;
mod sources;

pub use {
    addresses::*,
    callers::*,
    constants::needs_constants,
    describe::*,
    flow::*,
    launches::*,
    mentions::Mentions,
    offsets::{is_accessed, may_wrap},
    printing::stores_for_printing,
    slots::*,
    sources::Pointers,
};
