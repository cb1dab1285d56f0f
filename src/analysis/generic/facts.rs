//! What is known of a module before any of its functions is read.

use super::signatures::{FreeSignature, free_signatures};
use super::{Leaves, Origin, SharedMemory, Webs};
use crate::llvm::{Function, Module, Value};
use crate::targets::Generic;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// What the readers of all functions share.
pub struct ModuleFacts<'a, 'c> {
    pub module: &'a Module<'c>,
    pub generic: Generic<'a, 'c>,
    pub leaves: Leaves<'a, 'c>,
    pub changeable: FxHashMap<Function<'c>, FreeSignature>,
    /// Each `inttoptr` whose number is known to be an address.
    pub addresses: FxHashMap<Value<'c>, Origin>,
    pub memory: Rc<SharedMemory<'c>>,
    pub webs: Rc<Webs<'c>>,
    /// The kernels whose parameters only a host gives, as bytes.
    pub launched: FxHashSet<Function<'c>>,
}

impl<'a, 'c> ModuleFacts<'a, 'c> {
    /// It follows no pointer through shared memory or through integers.
    pub fn new(generic: Generic<'a, 'c>, clone_limit: u32) -> Self {
        let (module, leaves) = (generic.target.module(), Leaves::new(generic.target.module(), generic.space));
        let (changeable, (addresses, memory, webs, launched)) =
            (free_signatures(module, &leaves, clone_limit), Default::default());
        Self { module, generic, changeable, leaves, addresses, memory, webs, launched }
    }

    /// Whether it is a struct that a kernel takes by value, so that its fields can be global pointers.
    pub fn may_retype_struct(&self, parameter: Value<'c>) -> bool {
        parameter.ty().is_aggregate() && self.launched.contains(&parameter.function())
    }
}
