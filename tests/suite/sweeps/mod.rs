//! Tests whose inputs come from LLVM's own lists and from the passes' declarations. `make sweeps` runs them whole.

mod claims;
mod pairs;

/// All of `cases` if `WHOLE_SWEEPS` is set, and otherwise a seeded choice of `usual` of them.
pub fn part_of<T>(mut cases: Vec<T>, usual: usize) -> Vec<T> {
    if std::env::var_os("WHOLE_SWEEPS").is_none() {
        fastrand::Rng::with_seed(crate::host::llvm_major().into()).shuffle(&mut cases);
        cases.truncate(usual);
    }
    cases
}
