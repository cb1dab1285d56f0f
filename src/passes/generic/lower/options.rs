//! The options of the lowering.

use crate::passes::declare::{options, syntax::*};

options! {
    /// The options of [`lower_generic_pointers`](crate::lower_generic_pointers).
    LowerOptions {
        /// The generic space. By default it is the target's.
        generic: Option<u32> = SPACE,
        /// The most copies of one function, as in narrowing.
        clone_limit: Option<u32> = NUMBER,
        /// The most copies in the whole module, as in narrowing.
        module_clone_limit: Option<u32> = NUMBER,
        /// Never makes a pointer from an integer, for Vulkan and Metal.
        logical: bool = FLAG,
        /// Other modules are lowered too, so declarations may change.
        declarations: bool = FLAG,
        /// No other module calls or replaces a function of this one, so those may change and stay exported.
        whole_program: bool = FLAG,
    }
}
