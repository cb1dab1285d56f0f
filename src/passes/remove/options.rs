//! The options of removal.

use crate::passes::declare::{options, syntax::*};

options! {
    /// The options of [`remove_addrspaces_with`](crate::remove_addrspaces_with). All are off by default.
    RemoveOptions {
        /// Accepts a change of pointer size, index width or alignment, one that a statepoint collector would notice,
        /// and one of a space that means something to the target. The program may then behave differently.
        force: bool = FLAG,
        /// Marks each function with a pointer that moves to space 0 as `null_pointer_is_valid`, from whatever space.
        keep_null_valid: bool = FLAG,
        /// Searches debug info and the attachments of instructions only if metadata names a global that changes. A
        /// constant such as `ptr addrspace(10) null` inside such a node may then keep its old space.
        skip_metadata: bool = FLAG,
        /// Leaves functions where they are when their space is mapped.
        keep_code: bool = FLAG,
        /// Makes the address spaces in the mangled names of functions follow the map, as in `_Z4loadPU3AS1i`.
        mangled_names: bool = FLAG,
        /// Limits the threads that read a large module, the calling one included. With 0 there is one for each core.
        max_threads as "threads": usize = THREADS,
    }
}

options! {
    /// The map of `remap-addrspaces`.
    TableOptions {
        /// Sends a space, or a range such as `10-13`, to another. A space with no row stays.
        rows as "": Vec<Mapping> = MAPPING,
    }
}
