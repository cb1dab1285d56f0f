//! What is known of a module before any of its functions is read.

use super::Leaves;
use super::signatures::FreeSignature;
use crate::llvm::{Function, Module};
use crate::target::Generic;
use rustc_hash::FxHashMap;

/// What the readers of all functions share.
pub struct ModuleFacts<'a, 'c> {
    pub module: &'a Module<'c>,
    pub generic: Generic<'a, 'c>,
    pub leaves: Leaves<'a, 'c>,
    pub changeable: FxHashMap<Function<'c>, FreeSignature>,
}
