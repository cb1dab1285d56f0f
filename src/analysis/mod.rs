//! Where a pointer comes from, and who calls whom. Nothing here changes the module.

mod callers;
mod flow;
mod sources;

pub use callers::{TakenAddresses, called_by_intrinsics, calls_seen_through, direct_calls, intrinsic_calls};
pub use flow::{Flow, behind_bitcasts, behind_casts, flow_of, trail};
pub use sources::{Pointers, Source};
