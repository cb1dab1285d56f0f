//! `remove-ni`: makes every address space integral.

use super::declare::{Configured, Declaration};
use super::run_pass;
use crate::Report;
use crate::rewrite::data_layout;
use crate::{Error, Module};

pub const PASSES: &[Declaration] =
    &[Declaration::new("remove-ni", "`ni:` leaves the data layout", "removal.md", |_| {
        Ok(Configured::new(|module| remove_ni(module).map(Report::of_change)).keeping_blocks(true))
    })
    .in_place_of("RemoveNI")];

/// Drops the `ni:` part of the data layout, and says whether there was one.
pub fn remove_ni(module: &mut Module) -> Result<bool, Error> {
    run_pass(module, || {
        let old = module.data_layout();
        let new = data_layout::without_non_integral(&old);
        if new != old {
            module.set_data_layout(&new);
        }
        Ok(new != old)
    })
}
