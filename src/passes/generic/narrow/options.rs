//! The options of narrowing.

use crate::Error;
use crate::passes::declare::{options, syntax::*};

options! {
    /// The options of [`narrow_addrspaces`](crate::narrow_addrspaces).
    NarrowOptions {
        /// The generic space. By default it is the target's.
        generic: Option<u32> = SPACE,
        /// The most copies of one function, which is 16 by default. Further callers share the original.
        clone_limit: Option<u32> = NUMBER,
        /// The most copies in the whole module, which by default is 1,000 and two for each function. To keep within it, all
        /// functions get a lower limit of their own.
        module_clone_limit: Option<u32> = NUMBER,
        /// Makes no copies of functions.
        no_clone: bool = FLAG,
        /// Sends calls of OpenCL's builtins to the overload for the real space, and answers `to_global`, `get_fence` and their kin.
        builtins: bool = FLAG,
        /// Refuses if a generic pointer would remain.
        complete: bool = FLAG,
    }
}

impl NarrowOptions {
    pub(in crate::edit::passes) fn most_copies(&self) -> Result<u32, Error> {
        match (self.no_clone, self.clone_limit) {
            (true, Some(1..)) => Err(Error::invalid("`no-clone` and `clone-limit` disagree")),
            (true, _) => Ok(0),
            (false, limit) => Ok(limit.unwrap_or(16)),
        }
    }
}
