//! The attributes of functions and calls.

use super::ffi::{Sink, c_api, collect, handle};
use super::{Context, Function, Type, Value};
use llvm_sys::core::LLVMGetEnumAttributeKindForName;
use llvm_sys::{LLVMAttributeFunctionIndex, LLVMOpaqueAttributeRef};
use std::ffi::c_void;

handle!(
    /// All attributes of a function or a call, of which there is at least one.
    AttributeList,
    c_void
);
handle!(Attribute, LLVMOpaqueAttributeRef);

/// An attribute that holds a type, such as `byval`. Must match `TypeAttribute` in attributes.cpp.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TypeAttribute<'c> {
    index: u32,
    kind: u32,
    pub ty: Type<'c>,
}

/// An attribute that LLVM defines, such as `byval`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct AttributeKind(u32);

/// What an attribute describes.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Place(u32);

impl Place {
    pub const FUNCTION: Self = Self(LLVMAttributeFunctionIndex);
    pub const RESULT: Self = Self(0);

    pub fn parameter(index: usize) -> Self {
        Self(index as u32 + 1)
    }
}

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_attributes<'c>(holder: Value<'c>) -> Option<AttributeList<'c>>;
    safe fn las_set_attributes<'c>(holder: Value<'c>, list: Option<AttributeList<'c>>);
    safe fn las_type_attributes<'c>(list: AttributeList<'c>, found: &mut Sink<TypeAttribute<'c>>);
    safe fn las_with_type_attribute<'c>(list: AttributeList<'c>, attribute: &TypeAttribute<'c>) -> AttributeList<'c>;
    safe fn las_has_attribute(list: AttributeList, place: Place, kind: AttributeKind) -> bool;
    safe fn las_without_attribute<'c>(
        list: AttributeList<'c>,
        context: Context<'c>,
        place: Place,
        kind: AttributeKind,
    ) -> Option<AttributeList<'c>>;
    safe fn las_without_unfit_attributes<'c>(
        list: AttributeList<'c>,
        place: Place,
        ty: Type<'c>,
    ) -> Option<AttributeList<'c>>;
    safe fn las_with_argument_effects_anywhere<'c>(
        list: AttributeList<'c>,
        context: Context<'c>,
    ) -> Option<AttributeList<'c>>;
}

impl AttributeKind {
    /// If this LLVM does not know the name, no list has the attribute.
    pub fn named(name: &str) -> Self {
        // SAFETY: the pointer and the length describe `name`.
        Self(unsafe { LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()) })
    }
}

impl<'c> AttributeList<'c> {
    pub fn type_attributes(self) -> Vec<TypeAttribute<'c>> {
        collect(|found| las_type_attributes(self, found))
    }

    pub fn has(self, place: Place, kind: AttributeKind) -> bool {
        las_has_attribute(self, place, kind)
    }

    pub fn without(self, context: Context<'c>, place: Place, kind: AttributeKind) -> Option<Self> {
        las_without_attribute(self, context, place, kind)
    }

    /// Drops the attributes that a value of type `ty` cannot have.
    pub fn without_unfit(self, place: Place, ty: Type<'c>) -> Option<Self> {
        las_without_unfit_attributes(self, place, ty)
    }

    /// Allows on all accessible memory what the list allows on the memory that pointer arguments point to.
    pub fn with_argument_effects_anywhere(self, context: Context<'c>) -> Option<Self> {
        las_with_argument_effects_anywhere(self, context)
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

    /// For functions and calls.
    pub fn parameter_has(self, parameter: usize, name: &str) -> bool {
        self.attributes().is_some_and(|list| list.has(Place::parameter(parameter), AttributeKind::named(name)))
    }
}

impl Function<'_> {
    /// Adds a function attribute that takes no argument.
    pub fn add_attribute(self, name: &str) {
        let attribute: Attribute =
            c_api!(LLVMCreateEnumAttribute(self.ty().context(), AttributeKind::named(name).0, 0u64));
        c_api!(LLVMAddAttributeAtIndex(self, LLVMAttributeFunctionIndex, attribute))
    }
}
