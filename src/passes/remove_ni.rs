//! `remove-ni`: makes every address space integral.

use super::run_pass;
use crate::rewrite::data_layout;
use crate::{Error, Module};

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
