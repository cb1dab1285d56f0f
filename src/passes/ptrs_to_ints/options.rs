//! The options of both passes.

use crate::passes::declare::{options, syntax::*};

options! {
    /// The options of [`replace_ptrs_with_ints`](crate::replace_ptrs_with_ints) and
    /// [`verify_ptrs_as_ints`](crate::verify_ptrs_as_ints).
    PtrsToIntsOptions {
        /// Keeps the signatures that other modules may rely on, even where pointers and integers travel alike.
        keep_external: bool = FLAG,
    }
}
