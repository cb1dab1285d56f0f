//! Takes pointers apart into a base and an offset.
//!
//! 1. `graph` goes back from some pointers to their starts, by the `steps`, and works out what reaches each.
//! 2. `suppliers` finds, for each part of a pointer, the merges that can take it from elsewhere.
//! 3. `parts` makes twins for the other merges, and adds up the GEPs between them. Only this changes the function.

mod graph;
mod parts;
mod steps;
mod suppliers;

pub use graph::{Facts, Id, Obstacle, Web};
pub use parts::fit_for_rooting;
pub use parts::{Parts, fit};
pub use steps::{Purpose, Step};
pub use suppliers::Part;
