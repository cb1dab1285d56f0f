//! The handle by which the public API names a value.

use super::Value;

/// An LLVM value, borrowed from its module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ValueRef<'c> {
    pub(crate) value: Value<'c>,
}

impl<'c> ValueRef<'c> {
    /// Borrows an `LLVMValueRef` of any version of llvm-sys, such as the one from inkwell's `as_value_ref`.
    ///
    /// # Safety
    ///
    /// `value` points to a value of the LLVM library that this crate is linked with, which is alive whenever the
    /// result is used.
    ///
    /// # Panics
    ///
    /// If `value` is null.
    pub unsafe fn from_raw<T>(value: *mut T) -> Self {
        Self::new(Value::wrap(value.cast()).expect("the value is null"))
    }

    pub(crate) fn new(value: Value<'c>) -> Self {
        Self { value }
    }

    /// The `LLVMValueRef`, for any version of llvm-sys.
    pub fn as_raw<T>(self) -> *mut T {
        self.value.raw().cast()
    }

    /// The name without `%` or `@`. It is empty for a numbered value.
    pub fn name(self) -> String {
        String::from_utf8_lossy(&self.value.name()).into_owned()
    }
}
