//! The building blocks of the wrapper: handles, and the ways in which data crosses to and from LLVM.

use smallvec::SmallVec;
use std::ffi::{CStr, c_char, c_void};
use std::marker::PhantomData;

/// A value that a C API function can take. No raw pointer is one.
pub(super) trait ToC<Raw> {
    fn to_c(self) -> Raw;
}

/// A value that a C API function can return.
pub(super) trait FromC<Raw> {
    fn from_c(raw: Raw) -> Self;
}

macro_rules! plain {
    ($($ty:ty),*) => {$(
        impl ToC<$ty> for $ty {
            fn to_c(self) -> $ty {
                self
            }
        }
        impl FromC<$ty> for $ty {
            fn from_c(raw: $ty) -> $ty {
                raw
            }
        }
    )*};
}
plain!((), u32, u64, i32, i64);

impl FromC<i32> for bool {
    fn from_c(raw: i32) -> bool {
        raw != 0
    }
}

impl ToC<*const c_char> for &CStr {
    fn to_c(self) -> *const c_char {
        self.as_ptr()
    }
}

/// Calls a function of `llvm-c/Core.h` that asks for nothing but handles, numbers and C strings.
macro_rules! c_api {
    ($function:ident($($argument:expr),*)) => {{
        // SAFETY: `ToC` admits no raw pointer, and handles are live by the wrapper's contract.
        let raw = unsafe { llvm_sys::core::$function($($crate::llvm::ffi::ToC::to_c($argument)),*) };
        $crate::llvm::ffi::FromC::from_c(raw)
    }};
}
pub(super) use c_api;

/// Gives a handle type its conversions to and from the C API.
macro_rules! convertible {
    ($name:ident, $raw:ty) => {
        impl $crate::llvm::ffi::ToC<*mut $raw> for $name<'_> {
            fn to_c(self) -> *mut $raw {
                self.raw()
            }
        }
        impl $crate::llvm::ffi::FromC<*mut $raw> for $name<'_> {
            fn from_c(raw: *mut $raw) -> Self {
                Self::wrap(raw).expect(concat!("LLVM gave a null ", stringify!($name)))
            }
        }
        impl $crate::llvm::ffi::FromC<*mut $raw> for Option<$name<'_>> {
            fn from_c(raw: *mut $raw) -> Self {
                $name::wrap(raw)
            }
        }
        impl $crate::llvm::Handle for $name<'_> {
            fn address(self) -> usize {
                self.raw().addr()
            }
        }
    };
}
pub(super) use convertible;

/// Defines a pointer to an object that an LLVM context owns.
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident, $raw:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name<'c>(std::ptr::NonNull<$raw>, std::marker::PhantomData<&'c ()>);

        impl $name<'_> {
            pub(in crate::llvm) fn wrap(raw: *mut $raw) -> Option<Self> {
                std::ptr::NonNull::new(raw).map(|raw| Self(raw, std::marker::PhantomData))
            }
            pub(crate) fn raw(self) -> *mut $raw {
                self.0.as_ptr()
            }
        }
        $crate::llvm::ffi::convertible!($name, $raw);
    };
}
pub(super) use handle;

/// Defines a value that is known to be of one class. `$is_one` tells whether a `$parent` is.
macro_rules! subclass {
    ($(#[$doc:meta])* $name:ident: $parent:ident if $is_one:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name<'c>($parent<'c>);

        impl<'c> $name<'c> {
            pub(in crate::llvm) fn of(parent: $parent<'c>) -> Option<Self> {
                let is_one: fn($parent) -> bool = $is_one;
                is_one(parent).then_some(Self(parent))
            }
            /// For what LLVM says is of this class.
            pub(in crate::llvm) fn wrap(raw: *mut llvm_sys::LLVMValue) -> Option<Self> {
                let parent = $parent::wrap(raw)?;
                debug_assert!(Self::of(parent).is_some(), concat!("the value is no ", stringify!($name)));
                Some(Self(parent))
            }
            #[allow(dead_code, reason = "not every class needs it")]
            pub fn value(self) -> $crate::llvm::Value<'c> {
                self.0.value()
            }
        }
        impl<'c> std::ops::Deref for $name<'c> {
            type Target = $parent<'c>;
            fn deref(&self) -> &$parent<'c> {
                &self.0
            }
        }
        $crate::llvm::ffi::convertible!($name, llvm_sys::LLVMValue);
    };
}
pub(super) use subclass;

/// An enum that the shim makes.
///
/// # Safety
///
/// It is `repr(u8)`, and its variants count from 0 to `LAST`.
pub(super) unsafe trait ShimEnum: Copy {
    const LAST: u8;
}

/// The number of a variant of `E`, as it arrives from C++.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Tag<E>(u8, PhantomData<E>);

impl<E: ShimEnum> Tag<E> {
    #[inline]
    pub fn get(self) -> E {
        assert!(self.0 <= E::LAST, "the shim gave an unknown variant");
        // SAFETY: by the contract of `ShimEnum`, and the check above.
        unsafe { std::mem::transmute_copy(&self.0) }
    }
}

/// Items that LLVM or the shim owns.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Slice<'a, T> {
    data: *const T,
    size: usize,
    owner: PhantomData<&'a [T]>,
}

impl<'a, T> Slice<'a, T> {
    pub fn new(items: &'a [T]) -> Self {
        Self { data: items.as_ptr(), size: items.len(), owner: PhantomData }
    }

    /// # Safety
    ///
    /// `data` points to `size` items that stay as they are for `'a`.
    pub unsafe fn from_raw(data: *const T, size: usize) -> Self {
        Self { data, size, owner: PhantomData }
    }

    pub fn get(&self) -> &'a [T] {
        if self.size == 0 {
            return &[];
        }
        // SAFETY: a slice comes from a constructor above, or from a shim function whose declaration gives its type and lifetime.
        unsafe { std::slice::from_raw_parts(self.data, self.size) }
    }
}

/// Lets the shim append to a vector.
#[repr(C)]
pub(super) struct Sink<T> {
    vector: *mut c_void,
    append: unsafe extern "C" fn(*mut c_void, *const T, usize),
}

/// A list that the shim can append to.
pub trait Append<T> {
    fn append(&mut self, items: &[T]);
}

impl<T: Copy> Append<T> for Vec<T> {
    fn append(&mut self, items: &[T]) {
        if let &[item] = items { self.push(item) } else { self.extend_from_slice(items) }
    }
}

impl<T: Copy, const INLINE: usize> Append<T> for SmallVec<[T; INLINE]> {
    fn append(&mut self, items: &[T]) {
        push_all(self, items);
    }
}

/// For few items. `extend_from_slice` takes several calls, each to code that is rarely in the processor's cache.
#[inline(always)]
pub fn push_all<T: Copy, const INLINE: usize>(list: &mut SmallVec<[T; INLINE]>, items: &[T]) {
    for &item in items {
        list.push(item);
    }
}

/// Has `fill` append to `list`.
pub(super) fn extend<T: Copy, List: Append<T>>(list: &mut List, fill: impl FnOnce(&mut Sink<T>)) {
    unsafe extern "C" fn append<T: Copy, List: Append<T>>(list: *mut c_void, data: *const T, size: usize) {
        // SAFETY: `list` is the one below, and the shim passes an array that outlives this call.
        unsafe { (*list.cast::<List>()).append(Slice::from_raw(data, size).get()) }
    }
    fill(&mut Sink { vector: std::ptr::from_mut(list).cast(), append: append::<T, List> });
}

/// Gives what `fill` had the shim append.
pub(super) fn collect<T: Copy>(fill: impl FnOnce(&mut Sink<T>)) -> Vec<T> {
    let mut vector = Vec::new();
    extend(&mut vector, fill);
    vector
}

pub(super) fn collect_text(fill: impl FnOnce(&mut Sink<u8>)) -> String {
    String::from_utf8_lossy(&collect(fill)).into_owned()
}

/// Follows one of LLVM's lists. It fetches the next item first, so the current one may be erased.
pub(super) fn linked<T: Copy>(first: Option<T>, next: impl Fn(T) -> Option<T>) -> impl Iterator<Item = T> {
    std::iter::successors(first, move |&item| next(item))
}

/// # Safety
///
/// `message` is null or a message of LLVM's that nothing else owns.
pub(super) unsafe fn take_message(message: *mut c_char) -> Vec<u8> {
    if message.is_null() {
        return Vec::new();
    }
    // SAFETY: by this function's contract.
    unsafe {
        let bytes = CStr::from_ptr(message).to_bytes().to_vec();
        llvm_sys::core::LLVMDisposeMessage(message);
        bytes
    }
}
