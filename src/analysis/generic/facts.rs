//! What is known of a module before any of its functions is read.

use super::signatures::{FreeSignature, free_signatures};
use super::{Leaves, Origin};
use crate::llvm::{Function, Module, Value};
use crate::targets::Generic;
use rustc_hash::FxHashMap;

/// What the readers of all functions share.
pub struct ModuleFacts<'a, 'c> {
    pub module: &'a Module<'c>,
    pub generic: Generic<'a, 'c>,
    pub leaves: Leaves<'a, 'c>,
    pub changeable: FxHashMap<Function<'c>, FreeSignature>,
    /// Each `inttoptr` whose number is known to be an address.
    pub addresses: FxHashMap<Value<'c>, Origin>,
}

impl<'a, 'c> ModuleFacts<'a, 'c> {
    pub fn new(generic: Generic<'a, 'c>, clone_limit: u32, addresses: FxHashMap<Value<'c>, Origin>) -> Self {
        let (module, leaves) = (generic.target.module(), Leaves::new(generic.target.module(), generic.space));
        Self { module, generic, changeable: free_signatures(module, &leaves, clone_limit), leaves, addresses }
    }
}
