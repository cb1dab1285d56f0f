//! `getelementptr`, as an instruction or a constant.

use super::ffi::{Sink, collect, subclass};
use super::module::RawModule;
use super::{Module, Opcode, Value};

subclass!(
    /// A `getelementptr` instruction or expression.
    Gep: Value if |value| value.operation() == Some(Opcode::GetElementPtr)
);

/// What one index of a GEP adds to the address.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct GepStep<'c> {
    /// What `bytes` is multiplied by. A struct's field has none.
    pub index: Option<Value<'c>>,
    pub bytes: u64,
    /// Whether `bytes` is also multiplied by `vscale`.
    pub scalable: bool,
}

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_is_inbounds(gep: Gep) -> bool;
    safe fn las_gep_steps<'c>(module: RawModule<'c>, gep: Gep<'c>, steps: &mut Sink<GepStep<'c>>);
}

impl<'c> Value<'c> {
    pub fn as_gep(self) -> Option<Gep<'c>> {
        Gep::of(self)
    }
}

impl<'c> Gep<'c> {
    pub fn is_inbounds(self) -> bool {
        las_is_inbounds(self)
    }

    pub fn steps(self, module: &Module<'c>) -> Vec<GepStep<'c>> {
        collect(|steps| las_gep_steps(module.handle, self, steps))
    }

    /// The bytes that it adds, if every step adds a known number that is not negative.
    pub fn constant_offset(self, module: &Module<'c>) -> Option<u64> {
        self.steps(module).into_iter().try_fold(0u64, |sum, GepStep { index, bytes, scalable }| {
            let count = index.map_or(Some(1), |index| u64::try_from(index.as_signed_integer()?).ok())?;
            sum.checked_add(count.checked_mul(bytes).filter(|&bytes| bytes == 0 || !scalable)?)
        })
    }
}
