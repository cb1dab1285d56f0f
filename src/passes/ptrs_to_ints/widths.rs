//! The integer types that stand for pointers.

use crate::cache::Recent;
use crate::llvm::{Module, Type};

pub struct Widths<'a, 'c> {
    module: &'a Module<'c>,
    integers: Recent<Type<'c>, Option<Type<'c>>>,
}

impl<'a, 'c> Widths<'a, 'c> {
    pub fn new(module: &'a Module<'c>) -> Self {
        Self { module, integers: Recent::full_size() }
    }

    /// What `ty` becomes, if it is an integral pointer or a vector of those.
    #[inline]
    pub fn integer_for(&self, ty: Type<'c>) -> Option<Type<'c>> {
        self.integers.get(ty).unwrap_or_else(|| {
            let layout =
                ty.scalar_space().map(|space| self.module.pointer_layout(space)).filter(|one| !one.non_integral);
            let integer = layout.map(|layout| ty.with_scalar(ty.context().integer_type(layout.bits)));
            self.integers.refill(ty, integer);
            integer
        })
    }

    pub fn converts(&self, ty: Type<'c>) -> bool {
        self.integer_for(ty).is_some()
    }
}
