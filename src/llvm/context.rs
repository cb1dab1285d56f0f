//! The modules of a context, which LLVM's public interface does not list.

use super::ffi::{Sink, collect};
use super::module::RawModule;
use super::{Context, Module};

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_context_modules<'c>(context: Context<'c>, found: &mut Sink<RawModule<'c>>);
}

impl<'c> Module<'c> {
    /// The other modules of its context, in no particular order. They are not ours to change.
    pub(in crate::edit) fn siblings(&self) -> impl Iterator<Item = Module<'c>> {
        let all = collect(|found| las_context_modules(self.context(), found));
        debug_assert!(all.contains(&self.handle), "LLVM keeps its list of modules elsewhere");
        all.into_iter().filter(|&other| other != self.handle).map(Module::new)
    }
}
