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

mod facts;
mod graph;
mod leaves;
mod origin;
mod reader;
mod signatures;
mod solver;
mod stack;
mod wrapping;

pub use graph::{Graph, NodeId, StackObject};
pub use leaves::Leaves;
pub use origin::{Cause, MAY_BE_NULL, Origin};
pub use reader::aligning_mask;
pub use signatures::COPIES_MADE;
pub use solver::{Context, ContextId, Solution};

use crate::llvm::Module;
use crate::target::Generic;

/// A function gets at most `clone_limit` contexts beside its own.
pub fn solve<'a, 'c>(module: &'a Module<'c>, generic: Generic<'a, 'c>, clone_limit: u32) -> Solution<'a, 'c> {
    let mut solution = Solution::first_guess(module, generic, clone_limit);
    loop {
        if solution.has_reached_limit {
            solution.start_again();
        }
        while solution.give_up_on_numbers() || wrapping::give_up_on_exposed_offsets(&mut solution) {}
        if !(solution.drop_idle_copies() && solution.has_reached_limit) {
            return solution;
        }
    }
}
