//! The attributes of functions and calls.

use super::ffi::{Sink, c_api, collect, handle};
use super::{Function, Type, Value};
use llvm_sys::core::LLVMGetEnumAttributeKindForName;
use llvm_sys::{LLVMAttributeFunctionIndex, LLVMOpaqueAttributeRef};
use std::ffi::c_void;

handle!(
    /// All attributes of a function or a call, of which there is at least one.
    AttributeList,
    c_void
);
handle!(Attribute, LLVMOpaqueAttributeRef);

/// An attribute that holds a type, such as `byval`. Must match `TypeAttribute` in values.cpp.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TypeAttribute<'c> {
    index: u32,
    kind: u32,
    pub ty: Type<'c>,
}

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_attributes<'c>(holder: Value<'c>) -> Option<AttributeList<'c>>;
    safe fn las_set_attributes<'c>(holder: Value<'c>, list: Option<AttributeList<'c>>);
    safe fn las_type_attributes<'c>(list: AttributeList<'c>, found: &mut Sink<TypeAttribute<'c>>);
    safe fn las_with_type_attribute<'c>(list: AttributeList<'c>, attribute: &TypeAttribute<'c>) -> AttributeList<'c>;
}

fn kind_named(name: &str) -> u32 {
    // SAFETY: the pointer and the length describe `name`.
    unsafe { LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()) }
}

impl<'c> AttributeList<'c> {
    pub fn type_attributes(self) -> Vec<TypeAttribute<'c>> {
        collect(|found| las_type_attributes(self, found))
    }

    /// The list with one of its type attributes holding another type.
    pub fn with_type(self, attribute: TypeAttribute<'c>, ty: Type<'c>) -> Self {
        las_with_type_attribute(self, &TypeAttribute { ty, ..attribute })
    }
}

impl<'c> Value<'c> {
    /// For functions and calls.
    pub fn attributes(self) -> Option<AttributeList<'c>> {
        las_attributes(self)
    }

    /// For functions and calls.
    pub fn set_attributes(self, list: Option<AttributeList<'c>>) {
        las_set_attributes(self, list);
    }
}

impl Function<'_> {
    /// Adds a function attribute that takes no argument.
    pub fn add_attribute(self, name: &str) {
        let attribute: Attribute = c_api!(LLVMCreateEnumAttribute(self.ty().context(), kind_named(name), 0u64));
        c_api!(LLVMAddAttributeAtIndex(self, LLVMAttributeFunctionIndex, attribute))
    }

    pub fn parameter_has(self, parameter: usize, name: &str) -> bool {
        let found: Option<Attribute> =
            c_api!(LLVMGetEnumAttributeAtIndex(self, parameter as u32 + 1, kind_named(name)));
        found.is_some()
    }
}
