//! Where a pointer comes from, and who calls whom. Nothing here changes the module.
//!
//! Two searches share `Flow` and `Source`. `Pointers` goes back from the accesses of one function, and mostly stops within a
//! few steps. `generic` goes forward through a whole module.

mod callers;
mod flow;
pub mod generic;
mod sources;

pub use callers::{
    TakenAddresses, USED_LISTS, called_by_intrinsics, calls_seen_through, direct_calls, intrinsic_calls,
};
pub use flow::{Flow, Source, behind_bitcasts, behind_casts, flow_of, trail};
pub use sources::Pointers;
