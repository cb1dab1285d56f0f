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

/// Every pass that text can name, in the order of the help.
pub fn declarations() -> impl Iterator<Item = &'static declare::Declaration> {
    const JULIAS: [&[declare::Declaration]; 3] = [remove::PASSES, remove_ni::PASSES, propagate::PASSES];
    const OTHERS: &[&[declare::Declaration]] = match HAS_ONLY_JULIAS {
        true => &[],
        false => &[
            generic::PASSES,
            retarget::PASSES,
            moves::PASSES,
            variables::PASSES,
            base_pointers::PASSES,
            ptrs_to_ints::PASSES,
        ],
    };
    JULIAS.iter().chain(OTHERS).copied().flatten()
}

/// Set by CMake's `LLVM_ADDRSPACES_JULIA_PASSES_ONLY`. Nothing in C leads to the other passes then, so they are not linked.
const HAS_ONLY_JULIAS: bool = cfg!(julia_passes_only);

/// What follows the message that a pass is unknown.
pub const WHY_UNKNOWN: &str =
    if HAS_ONLY_JULIAS { "; this copy of llvm-addrspaces was built with only Julia's passes" } else { "" };
