//! Refuses a number that travels in a pointer and would not come back as it was.
//!
//! On AMDGPU a local pointer keeps 32 bits of a number, and turning it into one again adds where local memory starts. That
//! is right for an address and wrong for anything else. So a pointer that is made from a number is accepted if `origins`
//! shows that the number was such an address, or if `exposure` shows that the program only accesses memory through it.

mod exposure;
mod origins;

use super::route::{Route, refusal};
use crate::Error;
use crate::llvm::{Module, Opcode, Use, Value};
use exposure::Exposure;
use origins::{Origins, Risk};

const CARRIES_NUMBER: &str = "carries a number in a pointer that would lose some of its bits. Pass it as an integer, or in \
    a global or generic pointer. If it is an address with an offset, add that with `getelementptr inbounds`";
const MAY_WRAP: &str = "has an offset that may wrap around in the new, shorter pointer, which is then compared or made a \
    number. If it stays in its object, add it with `getelementptr inbounds`";

/// `pointers` are the casts, GEPs and loads that give a pointer which loses bits.
pub fn check<'c>(module: &Module<'c>, route: &Route<'_, 'c>, pointers: &[Value<'c>]) -> Result<(), Error> {
    let mut origins = Origins::new(route, pointers);
    let (mut of_numbers, mut of_offsets) = (Exposure::new(module, true), Exposure::new(module, false));
    for &pointer in pointers {
        let (exposure, reason) = match origins.risk_of(pointer) {
            Some(Risk::Number) => (&mut of_numbers, CARRIES_NUMBER),
            Some(Risk::Wrapping) => (&mut of_offsets, MAY_WRAP),
            None => continue,
        };
        let is_offset = pointer.operation() == Some(Opcode::GetElementPtr);
        // What is made from a number or loaded is a generic pointer first, so its own `ptrtoint` still sees all the bits.
        let starts_generic = route.is_held(pointer.ty()) && (!is_offset || origins::is_zero(pointer.operand(0)));
        let sees_all_bits = |slot: &Use| starts_generic && slot.user().operation() == Some(Opcode::PtrToInt);
        if let Some(slot) = pointer.uses().filter(|slot| !sees_all_bits(slot)).find(|&slot| exposure.shows_bits(slot)) {
            return Err(refusal(module, if pointer.is_constant() { slot.user() } else { pointer }, reason));
        }
    }
    Ok(())
}
