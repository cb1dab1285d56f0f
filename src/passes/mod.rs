//! The passes. Each declares itself once, and checks all that can fail before it changes anything.

pub mod base_pointers;
pub mod declare;
mod frame;
pub mod generic;
pub mod moves;
pub mod propagate;
pub mod ptrs_to_ints;
pub mod remove;
pub mod remove_ni;
pub mod retarget;
pub mod variables;

pub(in crate::edit) use frame::{check_llvm, prepare};
use frame::{check_space, run_pass, verified};

/// Every pass, in the order of the help.
pub fn declarations() -> impl Iterator<Item = &'static declare::Declaration> {
    const BY_FOLDER: [&[declare::Declaration]; 9] = [
        remove::PASSES,
        remove_ni::PASSES,
        propagate::PASSES,
        generic::PASSES,
        retarget::PASSES,
        moves::PASSES,
        variables::PASSES,
        base_pointers::PASSES,
        ptrs_to_ints::PASSES,
    ];
    BY_FOLDER.into_iter().flatten()
}
