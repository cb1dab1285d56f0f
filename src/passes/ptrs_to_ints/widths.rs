//! The integer types that stand for pointers.

use crate::cache::Memo;
use crate::llvm::{Module, Type};
use std::cell::RefCell;

pub struct Widths<'a, 'c> {
    module: &'a Module<'c>,
    integers: RefCell<Memo<Type<'c>, Option<Type<'c>>>>,
}

impl<'a, 'c> Widths<'a, 'c> {
    pub fn new(module: &'a Module<'c>) -> Self {
        Self { module, integers: RefCell::new(Memo::EMPTY) }
    }

    /// What `ty` becomes, if it is an integral pointer or a vector of those.
    #[inline]
    pub fn integer_for(&self, ty: Type<'c>) -> Option<Type<'c>> {
        let known = self.integers.borrow().get(ty);
        known.unwrap_or_else(|| {
            let layout =
                ty.scalar_space().map(|space| self.module.pointer_layout(space)).filter(|layout| !layout.non_integral);
            let integer = layout.map(|layout| ty.with_scalar(ty.context().integer_type(layout.bits)));
            self.integers.borrow_mut().insert(ty, integer);
            integer
        })
    }

    pub fn converts(&self, ty: Type<'c>) -> bool {
        self.integer_for(ty).is_some()
    }
}
