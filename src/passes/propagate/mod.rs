//! `propagate-julia-addrspaces`: an access through a special pointer that only ever comes from ordinary memory uses the
//! ordinary pointer.
//!
//! `search` finds where each address comes from. `lift` takes the way from there into the ordinary space. It copies only
//! the instructions that something else still needs.

mod lift;
mod search;

use super::{JULIA_SPACES, definitions, prepare};
use crate::llvm::{Function, Instruction, Use};
use crate::retype::redeclare;
use crate::{Error, Module};
use search::{Pointers, Source};
use std::ops::RangeInclusive;

/// [`propagate_addrspaces`] for Julia's spaces 10 to 13.
pub fn propagate_julia_addrspaces(module: &mut Module) -> Result<bool, Error> {
    propagate_addrspaces(module, JULIA_SPACES)
}

/// Makes each load, store, atomic, `memset`, `memcpy` and `memmove` whose address is in a `special` space, but only ever
/// comes from one ordinary space, access that space. Says whether anything changed.
pub fn propagate_addrspaces(module: &mut Module, special: RangeInclusive<u32>) -> Result<bool, Error> {
    if special.is_empty() {
        return Err(Error::invalid(format!("the range {}-{} is reversed", special.start(), special.end())));
    }
    prepare(module)?;
    Ok(definitions(module).fold(false, |changed, function| changed | propagate_in(module, function, &special)))
}

pub fn propagate_in<'c>(module: &Module<'c>, function: Function<'c>, special: &RangeInclusive<u32>) -> bool {
    let mut pointers = Pointers::new(special);
    let candidates = function.addresses().into_iter().filter(|address| special.contains(&address.space));
    let found: Vec<(Use, usize)> =
        candidates.filter_map(|one| Some((one.slot, pointers.add(one.slot.get())?))).collect();
    pointers.find_sources();

    let space_of = |&(_, id): &(Use, usize)| match pointers[id].source {
        Source::Nothing => Some(0),
        Source::Space(space) => Some(space),
        Source::Mixed => None,
    };
    let mut accesses: Vec<_> = found.into_iter().filter(|access| space_of(access).is_some()).collect();
    if accesses.is_empty() {
        return false;
    }
    // Pointers that are only ever null or undefined fit any space, so each space gets copies of its own.
    accesses.sort_by_key(space_of);
    let mut lifter = lift::Lifter::new(&pointers, &accesses);
    for group in accesses.chunk_by(|one, other| space_of(one) == space_of(other)) {
        lifter.lift(group, space_of(&group[0]).unwrap_or(0));
    }
    let mut calls: Vec<Instruction> =
        accesses.iter().map(|(slot, _)| slot.point_of_use()).filter(|user| user.is_call()).collect();
    calls.dedup();
    calls.into_iter().for_each(|call| redeclare(module, call, call.ty()));
    lifter.erase_orphans();
    true
}
