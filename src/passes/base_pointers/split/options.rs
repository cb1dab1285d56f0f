//! The caller's policy.

use super::super::BasePointerOptions;
use crate::passes::declare::{options, syntax::*};

options! {
    /// Which merges `split-derived-pointers` splits, and what it takes for a base.
    SplitOptions {
        /// The address spaces whose merges are split. By default that is space 1.
        spaces: Vec<Spaces> = SPACES,
        /// Looks through `addrspacecast`. Otherwise its result is a base, unless it only undoes other casts.
        through_casts: bool = FLAG,
        /// Changes nothing here, since a global is always its own base.
        global_bases: bool = FLAG,
        /// Splits merges in spaces 10 to 13, and keeps the rules of Julia's collector.
        is_julia as "julia": bool = FLAG,
        /// Vouches that no array of Julia 1.10 gets other data while a pointer into the old data is in use.
        fixed_arrays: bool = FLAG,
        /// Refuses if a merge of derived pointers would remain.
        complete: bool = FLAG,
    }
}

impl SplitOptions {
    /// The default, with [`is_julia`](Self::is_julia).
    pub fn julia() -> Self {
        Self::default().is_julia(true)
    }

    pub(super) fn for_bases(&self) -> BasePointerOptions {
        let options = BasePointerOptions::default().spaces(self.spaces.clone()).global_bases(true);
        options.through_casts(self.through_casts).is_julia(self.is_julia)
    }
}
