//! The attributes of functions and calls.

use super::ffi::{Sink, Slice, c_api, collect, extend, handle, subclass};
use super::{Call, Context, Function, Type, Value};
use llvm_sys::core::LLVMGetEnumAttributeKindForName;
use llvm_sys::{LLVMAttributeFunctionIndex, LLVMOpaqueAttributeRef};
use once_cell::sync::OnceCell;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use std::ffi::c_void;
use std::hash::BuildHasher;

handle!(
    /// All attributes of a function or a call, of which there is at least one.
    AttributeList,
    c_void
);
handle!(Attribute, LLVMOpaqueAttributeRef);
subclass!(
    /// A function or a call.
    Attributes: Value if |value| value.as_function().is_some() || value.as_call().is_some()
);

/// The attributes of one place in a list. It may be empty.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct AttributeSet<'c>(Option<Attribute<'c>>);

/// An attribute that holds a type, such as `byval`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TypeAttribute<'c> {
    pub place: Place,
    pub kind: AttributeKind,
    pub ty: Type<'c>,
}

/// One attribute of a set. A string attribute has the kind 0, and its key for a name.
#[derive(Clone, Copy)]
#[repr(C)]
struct NamedAttribute<'c> {
    kind: AttributeKind,
    name: Slice<'c, u8>,
}

/// An attribute that LLVM defines, such as `byval`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct AttributeKind(u32);

/// What an attribute describes.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Place(u32);

/// cbindgen:ignore
impl Place {
    pub const FUNCTION: Self = Self(LLVMAttributeFunctionIndex);
    pub const RESULT: Self = Self(0);

    pub fn parameter(index: usize) -> Self {
        Self(index as u32 + 1)
    }

    pub fn parameter_index(self) -> Option<usize> {
        self.position().checked_sub(Self::parameter(0).position())
    }

    /// The reverse of `position`.
    pub fn at(position: usize) -> Self {
        Self((position as u32).wrapping_sub(1))
    }

    /// Where its set stands among a list's `sets`.
    pub fn position(self) -> usize {
        self.0.wrapping_add(1) as usize
    }
}

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_attributes<'c>(holder: Attributes<'c>) -> Option<AttributeList<'c>>;
    safe fn las_set_attributes<'c>(holder: Attributes<'c>, list: Option<AttributeList<'c>>);
    safe fn las_has_type_attributes(list: AttributeList) -> bool;
    safe fn las_type_attributes<'c>(list: AttributeList<'c>, found: &mut Sink<TypeAttribute<'c>>);
    safe fn las_has_attribute(list: AttributeList, place: Place, kind: AttributeKind) -> bool;
    safe fn las_attribute_sets<'c>(list: AttributeList<'c>, sets: &mut Sink<AttributeSet<'c>>);
    safe fn las_attribute_list<'c>(context: Context<'c>, sets: Slice<AttributeSet<'c>>) -> Option<AttributeList<'c>>;
    safe fn las_with_type<'c>(set: AttributeSet<'c>, kind: AttributeKind, ty: Type<'c>) -> AttributeSet<'c>;
    safe fn las_with_number<'c>(
        set: AttributeSet<'c>,
        context: Context<'c>,
        kind: AttributeKind,
        number: u64,
    ) -> AttributeSet<'c>;
    safe fn las_with_argument_access<'c>(set: AttributeSet<'c>, context: Context<'c>) -> AttributeSet<'c>;
    safe fn las_without<'c>(set: AttributeSet<'c>, context: Context<'c>, kind: AttributeKind) -> AttributeSet<'c>;
    safe fn las_without_string<'c>(set: AttributeSet<'c>, context: Context<'c>, key: Slice<u8>) -> AttributeSet<'c>;
    safe fn las_attribute_names<'c>(set: AttributeSet<'c>, names: &mut Sink<NamedAttribute<'c>>);
    safe fn las_fixed_metadata_name(kind: u32) -> Slice<'static, u8>;
    safe fn las_stated_alignment(list: AttributeList, place: Place) -> u64;
    safe fn las_dereferenceable_bytes(list: AttributeList, place: Place) -> u64;
    safe fn las_set_has(set: AttributeSet, kind: AttributeKind) -> bool;
    safe fn las_string_attribute<'c>(function: Function<'c>, key: Slice<u8>) -> Slice<'c, u8>;
    safe fn las_set_string_attribute(function: Function, key: Slice<u8>, text: Slice<u8>);
    safe fn las_remove_string_attribute(function: Function, key: Slice<u8>);
    safe fn las_with_result_captures_anywhere<'c>(set: AttributeSet<'c>, context: Context<'c>) -> AttributeSet<'c>;
    safe fn las_with_argument_effects_anywhere<'c>(set: AttributeSet<'c>, context: Context<'c>) -> AttributeSet<'c>;
}

/// The name of a kind of metadata that LLVM itself defines. Those have the lowest numbers, in every context.
pub fn fixed_metadata_name(kind: u32) -> Option<&'static [u8]> {
    Some(las_fixed_metadata_name(kind).get()).filter(|name| !name.is_empty())
}

impl AttributeKind {
    /// If this LLVM does not know the name, no list has the attribute.
    pub fn named(name: &'static str) -> Self {
        // LLVM compares a name with each of a hundred in turn.
        static KNOWN: [OnceCell<(&str, AttributeKind)>; 256] = [const { OnceCell::new() }; 256];
        // SAFETY: the pointer and the length describe `name`.
        let ask = || Self(unsafe { LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()) });
        let slots = KNOWN.iter().skip(FxBuildHasher.hash_one(name) as usize % KNOWN.len());
        let found = slots.map(|slot| slot.get_or_init(|| (name, ask()))).find(|(known, _)| *known == name);
        found.map_or_else(ask, |&(_, kind)| kind)
    }
}

impl<'c> AttributeList<'c> {
    pub fn type_attributes(self) -> Vec<TypeAttribute<'c>> {
        collect(|found| las_type_attributes(self, found))
    }

    /// Whether there are any such. It takes no search.
    pub fn has_type_attributes(self) -> bool {
        las_has_type_attributes(self)
    }

    pub fn has(self, place: Place, kind: AttributeKind) -> bool {
        las_has_attribute(self, place, kind)
    }

    /// What `align` says at one place, in bytes.
    pub fn alignment(self, place: Place) -> Option<u64> {
        Some(las_stated_alignment(self, place)).filter(|&bytes| bytes != 0)
    }

    /// How many bytes `dereferenceable` says that there are.
    pub fn dereferenceable_bytes(self, place: Place) -> Option<u64> {
        Some(las_dereferenceable_bytes(self, place)).filter(|&bytes| bytes != 0)
    }

    /// The set of each place, by its `position`. Empty ones at the end are left out.
    pub fn sets(self) -> Vec<AttributeSet<'c>> {
        collect(|sets| las_attribute_sets(self, sets))
    }

    /// The context keeps every list that is made, so change all the sets first.
    pub fn from_sets(context: Context<'c>, sets: &[AttributeSet<'c>]) -> Option<Self> {
        las_attribute_list(context, Slice::new(sets))
    }
}

impl<'c> AttributeSet<'c> {
    pub fn is_empty(self) -> bool {
        self.0.is_none()
    }

    pub fn without(self, context: Context<'c>, kind: AttributeKind) -> Self {
        las_without(self, context, kind)
    }

    pub fn has(self, kind: AttributeKind) -> bool {
        las_set_has(self, kind)
    }

    pub fn without_all(self, context: Context<'c>, names: &[&'static str]) -> Self {
        let names = if self.is_empty() { &[] } else { names };
        names.iter().fold(self, |set, name| set.without(context, AttributeKind::named(name)))
    }

    /// Those that `stays` accepts. It gets the name of each, and whether that is the key of a string attribute.
    pub fn filtered(self, context: Context<'c>, stays: impl Fn(&[u8], bool) -> bool) -> Self {
        let mut all = SmallVec::<[NamedAttribute; 32]>::new();
        extend(&mut all, |names| las_attribute_names(self, names));
        let dropped = all.iter().filter(|each| !stays(each.name.get(), each.kind.0 == 0));
        dropped.fold(self, |set, each| match each.kind.0 {
            0 => las_without_string(set, context, each.name),
            _ => set.without(context, each.kind),
        })
    }

    /// Lets a parameter be captured in every way in which its `captures` allows that through the result.
    pub fn with_result_captures_anywhere(self, context: Context<'c>) -> Self {
        las_with_result_captures_anywhere(self, context)
    }

    /// Allows on all accessible memory what a function's `memory` allows on the memory that pointer arguments point to.
    pub fn with_argument_effects_anywhere(self, context: Context<'c>) -> Self {
        las_with_argument_effects_anywhere(self, context)
    }

    /// Makes a function's `memory` also allow it to read and write what its pointer arguments point to.
    pub fn with_argument_access(self, context: Context<'c>) -> Self {
        las_with_argument_access(self, context)
    }

    /// The set with an attribute that takes no argument.
    pub fn with(self, context: Context<'c>, name: &'static str) -> Self {
        self.with_number(context, name, 0)
    }

    /// The set with an attribute such as `align`.
    pub fn with_number(self, context: Context<'c>, name: &'static str, number: u64) -> Self {
        let kind = AttributeKind::named(name);
        assert_ne!(kind.0, 0, "this LLVM lacks `{name}`");
        las_with_number(self, context, kind, number)
    }

    /// The set with a type attribute that holds `ty`.
    pub fn with_type(self, kind: AttributeKind, ty: Type<'c>) -> Self {
        las_with_type(self, kind, ty)
    }
}

impl<'c> Attributes<'c> {
    pub fn list(self) -> Option<AttributeList<'c>> {
        las_attributes(self)
    }

    pub(in crate::edit) fn set_list(self, list: Option<AttributeList<'c>>) {
        las_set_attributes(self, list);
    }

    /// Lets `edit` change the sets of the first `count` parameters.
    pub(in crate::edit) fn edit_parameters(self, count: usize, edit: impl FnOnce(&mut [AttributeSet<'c>])) {
        let (mut sets, first) = (self.list().map_or(Vec::new(), AttributeList::sets), Place::parameter(0).position());
        sets.resize(sets.len().max(first + count), AttributeSet::default());
        edit(&mut sets[first..first + count]);
        self.set_list(AttributeList::from_sets(self.ty().context(), &sets));
    }

    /// A call's own attributes count, and not those of its callee.
    pub fn has(self, place: Place, name: &'static str) -> bool {
        self.list().is_some_and(|list| list.has(place, AttributeKind::named(name)))
    }

    pub fn parameter_has(self, parameter: usize, name: &'static str) -> bool {
        self.has(Place::parameter(parameter), name)
    }

    /// The type that an attribute such as `byval` names.
    pub fn parameter_type(self, parameter: usize, name: &'static str) -> Option<Type<'c>> {
        let (list, wanted) = (self.list()?, (Place::parameter(parameter), AttributeKind::named(name)));
        let all = list.has(wanted.0, wanted.1).then(|| list.type_attributes())?;
        all.into_iter().find(|found| (found.place, found.kind) == wanted).map(|found| found.ty)
    }

    /// The type of a `byval` or `byref` parameter, which stands for a value and is no buffer.
    pub fn passed_type(self, parameter: usize) -> Option<Type<'c>> {
        self.parameter_type(parameter, "byval").or_else(|| self.parameter_type(parameter, "byref"))
    }
}

impl<'c> Call<'c> {
    pub fn attributes(self) -> Attributes<'c> {
        Attributes(self.value())
    }
}

impl<'c> Function<'c> {
    pub fn attributes(self) -> Attributes<'c> {
        Attributes(self.value())
    }

    /// The value of the function attribute `"key"="value"`.
    pub fn string_attribute(self, key: &str) -> Option<Vec<u8>> {
        Some(las_string_attribute(self, Slice::new(key.as_bytes())).get().to_vec()).filter(|value| !value.is_empty())
    }

    pub(in crate::edit) fn set_string_attribute(self, key: &str, text: &str) {
        las_set_string_attribute(self, Slice::new(key.as_bytes()), Slice::new(text.as_bytes()));
    }

    pub(in crate::edit) fn remove_string_attribute(self, key: &str) {
        las_remove_string_attribute(self, Slice::new(key.as_bytes()));
    }

    /// Adds a function attribute that takes no argument.
    pub(in crate::edit) fn add_attribute(self, name: &'static str) {
        let attribute: Attribute =
            c_api!(LLVMCreateEnumAttribute(self.ty().context(), AttributeKind::named(name).0, 0u64));
        c_api!(LLVMAddAttributeAtIndex(self, LLVMAttributeFunctionIndex, attribute))
    }
}
