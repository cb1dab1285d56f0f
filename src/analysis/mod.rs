//! Where a pointer comes from, and who calls whom. Nothing here changes the module.

mod callers;
mod flow;
mod sources;

pub use callers::{direct_calls, is_address_taken};
pub use flow::{Flow, behind_bitcasts, behind_casts, flow_of, trail};
pub use sources::{Pointers, Source};
