//! What a context knows of all its modules. LLVM's public interface shows none of it.

use super::ffi::{Sink, collect};
use super::module::RawModule;
use super::{Context, Module};
use once_cell::sync::Lazy;
use std::num::NonZeroUsize;

// SAFETY: see the contract in mod.rs. An offset must be the one that `las_find_metadata_values` gave.
unsafe extern "C" {
    safe fn las_context_modules<'c>(context: Context<'c>, found: &mut Sink<RawModule<'c>>);
    safe fn las_find_metadata_values() -> usize;
    fn las_metadata_value_slots(module: RawModule, offset: usize) -> usize;
    fn las_metadata_has_only_numbers(module: RawModule, offset: usize) -> bool;
}

/// Where each context has its table of the values that metadata holds. A vendor's LLVM may have it elsewhere.
static METADATA_VALUES: Lazy<Option<NonZeroUsize>> = Lazy::new(|| NonZeroUsize::new(las_find_metadata_values()));

impl<'c> Module<'c> {
    /// The other modules of its context, in no particular order. They are not ours to change.
    pub(in crate::edit) fn siblings(&self) -> impl Iterator<Item = Module<'c>> {
        let all = collect(|found| las_context_modules(self.context(), found));
        debug_assert!(all.contains(&self.handle), "LLVM keeps its list of modules elsewhere");
        all.into_iter().filter(|&other| other != self.handle).map(Module::new)
    }

    /// Whether its metadata may hold a constant that is no number. The answer is for the whole context, so it is also yes
    /// where that has more values than this module is worth reading.
    #[inline(always)]
    pub(crate) fn may_have_more_than_numbers_in_metadata(&self) -> bool {
        const FREE_SLOTS: usize = 512;
        const SLOTS_FOR_A_FUNCTION: usize = 64;
        let Some(offset) = METADATA_VALUES.map(NonZeroUsize::get) else { return true };
        // SAFETY: the offset is the one that was found.
        let slots = unsafe { las_metadata_value_slots(self.handle, offset) };
        let is_worth_reading =
            slots <= FREE_SLOTS || self.functions().nth((slots - FREE_SLOTS) / SLOTS_FOR_A_FUNCTION).is_some();
        // SAFETY: as above.
        !(is_worth_reading && unsafe { las_metadata_has_only_numbers(self.handle, offset) })
    }
}

#[cfg(test)]
mod tests {
    use crate::llvm::{Context, OwnedModule};

    /// Runs `test` with an empty module in a new context.
    fn with_module(test: impl FnOnce(Context, &OwnedModule)) {
        // SAFETY: the call has no conditions.
        let context = Context::wrap(unsafe { llvm_sys::core::LLVMContextCreate() }).unwrap();
        test(context, &OwnedModule::empty(context));
    }

    #[test]
    fn only_numbers_in_metadata_need_no_search() {
        with_module(|context, module| {
            let number = context.integer_type(64);
            number.integer(7).as_metadata();
            assert!(!module.get().may_have_more_than_numbers_in_metadata(), "this LLVM keeps the table elsewhere");
            context.literal_struct(&[number], false).poison().as_metadata();
            assert!(module.get().may_have_more_than_numbers_in_metadata());
        });
    }

    #[test]
    fn a_small_module_does_not_read_the_table_of_a_large_context() {
        with_module(|context, module| {
            for number in 0..10_000 {
                context.integer_type(64).integer(number).as_metadata();
            }
            assert!(module.get().may_have_more_than_numbers_in_metadata());
        });
    }
}
