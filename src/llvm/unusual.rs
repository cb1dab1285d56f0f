//! Finds the few functions of a module for which LLVM has rules of their own.

use super::module::RawModule;
use super::{Function, Intrinsic, Module, Type};

/// A function that is an intrinsic, or has a collector or a convention other than C.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct UnusualFunction<'c> {
    pub function: Function<'c>,
    pub signature: Type<'c>,
    /// 0, unless it is an intrinsic that LLVM knows.
    intrinsic: u32,
    pub convention: u32,
    pub has_collector: bool,
}

// SAFETY: see the contract in mod.rs. It writes `found` if it says yes, and `previous` must be in the module.
unsafe extern "C" {
    fn las_next_unusual_function<'c>(
        module: RawModule<'c>,
        previous: Option<Function<'c>>,
        found: *mut UnusualFunction<'c>,
    ) -> bool;
}

impl UnusualFunction<'_> {
    pub fn intrinsic(self) -> Option<Intrinsic> {
        Intrinsic::numbered(self.intrinsic)
    }
}

impl<'c> Module<'c> {
    /// In the module's order. None may be erased on the way.
    #[inline(always)]
    pub(crate) fn unusual_functions(&self) -> impl Iterator<Item = UnusualFunction<'c>> + use<'c> {
        let (module, mut previous) = (self.handle, None);
        std::iter::from_fn(move || {
            let mut room = std::mem::MaybeUninit::uninit();
            // SAFETY: `previous` is what the last call found, and `room` is read only once it is written.
            let found =
                unsafe { las_next_unusual_function(module, previous, room.as_mut_ptr()).then(|| room.assume_init()) }?;
            previous = Some(found.function);
            Some(found)
        })
    }
}
