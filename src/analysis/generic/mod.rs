//! Finds the space that each generic pointer really points into, across calls.
//!
//! ```text
//! define ptr @next(ptr %p) {           two contexts: %p is Space(1) in one, and Space(3) in the other
//!   %q = getelementptr i8, ptr %p, 4
//!   ret ptr %q
//! }
//! %a = call ptr @next(cast %global)    Space(1)
//! %b = call ptr @next(cast %local)     Space(3)
//! %c = select %x, %a, %b               Mixed, because 1 met 3
//! ```
//!
//! Each function is read once, into a `Graph` whose nodes are its generic pointers: those in registers, in the `leaves`
//! of aggregates, and in the cells of its `stack`. The `solver` then pushes origins along the edges, in one `Context`
//! for each combination of spaces that the function is called with.

mod addresses;
mod freedom;
mod graph;
mod leaves;
mod origin;
mod solver;
mod stack;
mod wrapping;

pub use addresses::address_operands;
pub use freedom::note_limit_reached;
pub use graph::{Graph, NodeId, aligning_mask};
pub use leaves::Leaves;
pub use origin::{Cause, Origin};
pub use solver::{Context, ContextId, Solution};
pub use stack::StackObject;
pub use wrapping::may_wrap;
