//! `propagate-julia-addrspaces`: an access through a special pointer that only ever comes from ordinary memory uses the
//! ordinary pointer.
//!
//! `Pointers` finds where each address comes from. `lift` takes the way from there into the ordinary space. It copies only
//! the instructions that something else still needs.

mod lift;

use super::declare::{Configured, Declaration, Work, options, syntax::*};
use super::{prepare, verified};
use crate::analysis::{Pointers, Source};
use crate::llvm::{Call, Function};
use crate::rewrite::{redeclare, settle_memmove};
use crate::targets::JULIA_SPACES;
use crate::{Error, Module};
use lift::{Access, Lifter};
use std::ops::RangeInclusive;

options! {
    /// The options of `propagate-julia-addrspaces`.
    PropagateOptions {
        /// The special spaces, which are 10 to 13 by default.
        spaces: Option<Spaces> = SPACES,
    }
}

pub const PASSES: &[Declaration] = &[Declaration::new(
    "propagate-julia-addrspaces",
    "accesses to ordinary memory stop going through spaces 10 to 13; a function pass",
    "moving.md",
    |entries| {
        let special = PropagateOptions::read(entries).spaces.unwrap_or(JULIA_SPACES);
        let work = Work::OnFunction(Box::new(move |module, function| propagate_in(module, function, &special)));
        Ok(Configured { work, keeps_blocks: true, new_triple: None })
    },
)
.in_place_of("PropagateJuliaAddrspaces")
.on_functions()];

/// [`propagate_addrspaces`] for Julia's spaces 10 to 13.
pub fn propagate_julia_addrspaces(module: &mut Module) -> Result<bool, Error> {
    propagate_addrspaces(module, JULIA_SPACES)
}

/// Makes each load, store, atomic, `memset`, `memcpy` and `memmove` whose address is in a `special` space, but only ever
/// comes from one ordinary space, access that space. Says whether anything changed.
pub fn propagate_addrspaces(module: &mut Module, special: RangeInclusive<u32>) -> Result<bool, Error> {
    propagate_in_functions(module, module.functions(), special)
}

pub(in crate::edit) fn propagate_in_functions<'c>(
    module: &Module<'c>,
    functions: impl IntoIterator<Item = Function<'c>>,
    special: RangeInclusive<u32>,
) -> Result<bool, Error> {
    if special.is_empty() {
        return Err(Error::invalid(format!("the range {}-{} is reversed", special.start(), special.end())));
    }
    prepare(module)?;
    let definitions = functions.into_iter().filter(|function| !function.is_declaration());
    Ok(definitions.fold(false, |changed, function| changed | propagate_in(module, function, &special)))
}

fn propagate_in<'c>(module: &Module<'c>, function: Function<'c>, special: &RangeInclusive<u32>) -> bool {
    verified(module, Some(function), || lift_accesses(module, function, special))
}

fn lift_accesses<'c>(module: &Module<'c>, function: Function<'c>, special: &RangeInclusive<u32>) -> bool {
    let mut pointers = Pointers::new(module, function, special);
    let (mut accesses, mut calls) = (Vec::<Access>::new(), Vec::<Call>::new());
    for address in function.addresses_in(special) {
        if let Some(id) = pointers.add(address.pointer) {
            accesses.push((address.slot, id));
            calls.extend(address.call);
        }
    }
    if accesses.is_empty() {
        return false;
    }
    // Pointers that are only ever null or undefined fit any space, so each space gets copies of its own.
    let space_of = |&(_, id): &Access| if let Source::Space(space) = pointers[id].source { space } else { 0 };
    accesses.sort_by_key(space_of);
    let mut lifter = Lifter::new(&pointers, &accesses);
    for group in accesses.chunk_by(|first, second| space_of(first) == space_of(second)) {
        lifter.lift(group, space_of(&group[0]));
    }
    calls.dedup();
    for call in calls {
        redeclare(module, call);
        settle_memmove(module, call);
    }
    lifter.erase_orphans();
    true
}
