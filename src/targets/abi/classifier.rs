//! What the rules of each target know of the signature so far.

use super::passing::{Indirection, Passing};
use crate::llvm::{Module, Type};
use crate::targets::Dialect;

/// The rules by which a target's C compiler passes values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Abi {
    /// There is no C compiler to agree with, as on Metal.
    None,
    Spir,
    Nvptx,
    Amdgpu,
    X86_64,
    AArch64 {
        is_apple: bool,
    },
    /// Only numbers and pointers are known to travel as they are.
    Other,
}

/// Goes through one signature: first its result, and then each argument in turn.
pub struct Classifier<'a, 'c> {
    pub(super) abi: Abi,
    pub(super) module: &'a Module<'c>,
    pub(super) dialect: Dialect,
    pub(super) stack: u32,
    pub(super) is_caller: bool,
    /// The registers that are still free on x86-64.
    pub(super) integer_registers: u64,
    pub(super) float_registers: u64,
    /// The same on AMDGPU, for each way to read the bytes that may be padding.
    pub(super) budgets: [u64; 2],
}

impl<'c> Classifier<'_, 'c> {
    pub(super) fn size(&self, ty: Type<'c>) -> u64 {
        self.module.size_of(ty).unwrap_or(0)
    }

    pub(super) fn integer(&self, bytes: u64) -> Type<'c> {
        self.module.context().integer_type(8 * bytes as u32)
    }

    pub(super) fn indirect(&self, kind: Indirection, alignment: u64) -> Passing<'c> {
        Passing::Indirect { kind, space: self.stack, alignment }
    }
}
