//! `replace-ptrs-with-ints`: a pointer becomes an integer everywhere but where it is made and where it is consumed.
//!
//! After `signatures` has planned and `refusals` has found nothing, `markers` and `constants` prepare each function, and
//! leave it valid. Then `fates` reads it and `body` retypes it in place.
//! The module is valid again once the last function is done.

mod body;
mod constants;
mod fates;
mod markers;
mod options;
mod refusals;
mod signatures;
mod verify;
mod widths;

pub use options::PtrsToIntsOptions;
pub use verify::verify_ptrs_as_ints;

use super::declare::{Configured, Declaration};
use super::run_pass;
use crate::Report;
use crate::rewrite::{forget_changed_variants, retype_behind_casts, settle_if_direct};
use crate::{Error, Module};
use signatures::Signatures;
use widths::Widths;

pub const PASSES: &[Declaration] = &[
    Declaration::new("replace-ptrs-with-ints", "pointers become integers", "integers.md", |entries| {
        let options = PtrsToIntsOptions::read(entries);
        Ok(Configured::new(move |module| replace_ptrs_with_ints(module, &options).map(Report::of_change)))
    }),
    Declaration::new("verify-ptrs-as-ints", "checks that they have", "integers.md", |entries| {
        let options = PtrsToIntsOptions::read(entries);
        let verify = move |module: &mut Module| verify_ptrs_as_ints(module, &options).map(|()| Report::default());
        Ok(Configured::new(verify).keeping_blocks(true))
    }),
];

/// Turns pointers into integers of their address space's width, in place, and says whether anything changed.
///
/// Non-integral pointers stay, and so do the parameters of kernels and those whose attributes decide the ABI, such as `byval`.
///
/// # Errors
///
/// If something cannot be converted. The module is then untouched.
pub fn replace_ptrs_with_ints(module: &mut Module, options: &PtrsToIntsOptions) -> Result<bool, Error> {
    run_pass(module, || convert(module, options))
}

fn convert(module: &Module, options: &PtrsToIntsOptions) -> Result<bool, Error> {
    let widths = Widths::new(module);
    let mut signatures = Signatures::plan(module, &widths, options.keep_external);
    refusals::check(module, &widths, &mut signatures)?;

    let mut changed = markers::erase_unusable(module, &widths);
    let calls = module.instructions().filter_map(|instruction| instruction.as_call());
    let indirect_calls: Vec<_> = calls.filter(|call| call.direct_callee().is_none()).collect();
    let functions: Vec<_> = module.functions().collect();
    let new_types = functions.iter().filter_map(|&function| {
        Some((function.value(), function.ty().pointing_to(signatures.of_function(function)?.change.signature)))
    });
    retype_behind_casts(module, &new_types.collect::<Vec<_>>());
    let mut expander = constants::Expander::new(&widths);
    for function in functions {
        changed |= expander.expand_in(module, function);
        changed |= body::convert(module, function, &widths, &mut signatures);
    }
    indirect_calls.into_iter().filter(|_| changed).for_each(|call| settle_if_direct(module, call));
    forget_changed_variants(module);
    Ok(changed)
}
