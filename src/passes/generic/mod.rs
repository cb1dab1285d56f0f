//! The passes that get rid of generic pointers. `narrow` does so wherever a pointer's space can be known, and `lower`
//! runs it first and leaves the rest to run time.

mod leftovers;
mod lower;
mod narrow;

pub use lower::{LowerOptions, lower_generic_pointers};
pub use narrow::{NarrowOptions, narrow_addrspaces};

use super::declare::{Configured, Declaration};

pub const PASSES: &[Declaration] = &[
    Declaration::new(
        "narrow-addrspaces",
        "generic pointers get the space that they point into",
        "narrow.md",
        |entries| {
            let options = NarrowOptions::read(entries);
            options.most_copies()?;
            Ok(Configured::new(move |module| narrow_addrspaces(module, &options)))
        },
    ),
    Declaration::new("lower-generic-pointers", "the rest of them is decided at run time", "lower.md", |entries| {
        let options = LowerOptions::read(entries);
        Ok(Configured::new(move |module| lower_generic_pointers(module, &options)))
    }),
];
