//! The modules of a context, which LLVM's public interface does not list.

use super::ffi::{Sink, collect};
use super::module::RawModule;
use super::{Context, Module};
use once_cell::sync::Lazy;

// SAFETY: see the contract in mod.rs. `offset` is aligned for a pointer, and a few words at most. `las_context_modules`
// needs an LLVM that lists the modules at offset 0.
unsafe extern "C" {
    fn las_lists_modules_at(offset: usize) -> bool;
    fn las_context_modules<'c>(context: Context<'c>, found: &mut Sink<RawModule<'c>>);
}

/// This holds from LLVM 15 to 23, but a fork may have added a field.
// SAFETY: the offset is 0.
static LISTS_MODULES_FIRST: Lazy<bool> = Lazy::new(|| unsafe { las_lists_modules_at(0) });

impl<'c> Module<'c> {
    /// The other modules of its context, in no particular order, if this LLVM shows them. They are not ours to change.
    pub(in crate::edit) fn siblings(&self) -> Option<impl Iterator<Item = Module<'c>>> {
        // SAFETY: by the check ahead of the call.
        let all =
            LISTS_MODULES_FIRST.then(|| collect(|found| unsafe { las_context_modules(self.context(), found) }))?;
        Some(all.into_iter().filter(|&other| other != self.handle).map(Module::new))
    }
}

#[test]
fn the_list_of_modules_is_found_only_where_it_is() {
    // SAFETY: the offsets are a few words.
    let found = [0, 1, 2, 4].map(|words| unsafe { las_lists_modules_at(words * size_of::<usize>()) });
    assert_eq!(found, [true, false, false, false]);
}
