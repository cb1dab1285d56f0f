//! The passes, each of which checks all that can fail before it changes anything.

pub mod base_pointers;
mod frame;
pub mod moves;
pub mod narrow;
pub mod propagate;
pub mod ptrs_to_ints;
pub mod remove;
pub mod remove_ni;
pub mod retarget;

pub use frame::{check_llvm, prepare};
use frame::{check_space, run_pass, verified};
