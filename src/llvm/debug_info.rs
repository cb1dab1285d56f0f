//! The types in debug info, and the places where it names an address space.

use super::ffi::{Sink, Slice, collect};
use super::module::RawModule;
use super::{Context, Function, Handle, Metadata, Module, RecordEntry};
use llvm_sys::debuginfo::{LLVMDIFlagBitField, LLVMDIFlagStaticMember, LLVMDIFlagTypePassByValue, LLVMDIFlagVector};

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_debug_tag<'c>(metadata: Metadata<'c>) -> Slice<'c, u8>;
    safe fn las_debug_encoding<'c>(metadata: Metadata<'c>) -> Slice<'c, u8>;
    safe fn las_debug_name<'c>(metadata: Metadata<'c>) -> Slice<'c, u8>;
    safe fn las_debug_bits(metadata: Metadata) -> u64;
    safe fn las_debug_alignment(metadata: Metadata) -> u32;
    safe fn las_debug_flags(metadata: Metadata) -> i32;
    safe fn las_debug_base<'c>(metadata: Metadata<'c>) -> Option<Metadata<'c>>;
    safe fn las_debug_elements<'c>(metadata: Metadata<'c>) -> Option<Metadata<'c>>;
    safe fn las_debug_count<'c>(metadata: Metadata<'c>) -> Option<Metadata<'c>>;
    safe fn las_debug_is_no_call(metadata: Metadata) -> bool;
    safe fn las_debug_space(metadata: Metadata) -> i64;
    safe fn las_with_debug_space<'c>(module: RawModule<'c>, pointer: Metadata<'c>, number: i64) -> Metadata<'c>;
    safe fn las_drop_all_calls_described(module: RawModule);
    safe fn las_expression_words<'c>(metadata: Metadata<'c>) -> Slice<'c, u64>;
    safe fn las_debug_expression<'c>(context: Context<'c>, words: Slice<u64>) -> Metadata<'c>;
    safe fn las_record_expressions<'c>(function: Function<'c>, found: &mut Sink<RecordEntry<'c>>);
}

/// A type, a member or a range of indices in debug info. What a node does not have reads as empty, 0 or `None`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DebugType<'c>(Metadata<'c>);

impl Handle for DebugType<'_> {
    fn address(self) -> usize {
        self.0.address()
    }
}

impl<'c> DebugType<'c> {
    /// Without its `DW_TAG_`.
    pub fn tag(self) -> &'c [u8] {
        las_debug_tag(self.0).get().strip_prefix(b"DW_TAG_").unwrap_or_default()
    }

    /// Without its `DW_ATE_`.
    pub fn encoding(self) -> &'c [u8] {
        las_debug_encoding(self.0).get().strip_prefix(b"DW_ATE_").unwrap_or_default()
    }

    pub fn name(self) -> &'c [u8] {
        las_debug_name(self.0).get()
    }

    pub fn bits(self) -> u64 {
        las_debug_bits(self.0)
    }

    pub fn states_alignment(self) -> bool {
        las_debug_alignment(self.0) != 0
    }

    pub fn is_bit_field(self) -> bool {
        las_debug_flags(self.0) & LLVMDIFlagBitField != 0
    }

    pub fn is_static_member(self) -> bool {
        las_debug_flags(self.0) & LLVMDIFlagStaticMember != 0
    }

    pub fn is_vector(self) -> bool {
        las_debug_flags(self.0) & LLVMDIFlagVector != 0
    }

    pub fn is_passed_by_value(self) -> bool {
        las_debug_flags(self.0) & LLVMDIFlagTypePassByValue != 0
    }

    pub fn base(self) -> Option<Self> {
        las_debug_base(self.0).map(Self)
    }

    /// The members of a struct, or the ranges of an array.
    pub fn elements(self) -> impl Iterator<Item = Self> + use<'c> {
        las_debug_elements(self.0).into_iter().flat_map(Metadata::operands).map(Self)
    }

    /// The length of a range, if it is a constant.
    pub fn count(self) -> Option<u64> {
        las_debug_count(self.0)?.as_integer()
    }
}

impl<'c> Metadata<'c> {
    /// The `dwarfAddressSpace` of a pointer's or a reference's type.
    pub fn debug_space(self) -> Option<u32> {
        las_debug_space(self).try_into().ok()
    }

    /// For a type that has a `debug_space`: the same type with another, or with none.
    pub(in crate::edit) fn with_debug_space(self, module: &Module<'c>, number: Option<u32>) -> Self {
        assert!(self.debug_space().is_some());
        las_with_debug_space(module.handle, self, number.map_or(-1, i64::from))
    }

    /// The operations of a `!DIExpression`, each followed by its arguments. Empty for other metadata.
    pub fn expression_words(self) -> &'c [u64] {
        las_expression_words(self).get()
    }
}

impl Module<'_> {
    /// Drops `DIFlagAllCallsDescribed` from each function's description.
    pub(in crate::edit) fn drop_claims_of_described_calls(&self) {
        las_drop_all_calls_described(self.handle);
    }
}

impl<'c> Context<'c> {
    pub fn debug_expression(self, words: &[u64]) -> Metadata<'c> {
        las_debug_expression(self, Slice::new(words))
    }
}

impl<'c> Function<'c> {
    /// The types of its result and its parameters in the source, with `None` for `void` and for `...`. There are none
    /// with line tables alone, or once the optimizer has changed the parameters.
    pub fn debug_signature(self) -> Vec<Option<DebugType<'c>>> {
        let signature = self.subprogram().and_then(|own| las_debug_base(own)).filter(|&ty| !las_debug_is_no_call(ty));
        let types = signature.and_then(|ty| las_debug_elements(ty)).map_or(&[][..], Metadata::operand_places);
        types.iter().map(|ty| ty.map(DebugType)).collect()
    }

    /// The expressions of its debug records, which a `Batch` leaves out.
    pub fn record_expressions(self) -> Vec<RecordEntry<'c>> {
        collect(|found| las_record_expressions(self, found))
    }
}
