//! The places where debug info names an address space.

use super::ffi::{Sink, Slice, collect};
use super::module::RawModule;
use super::{Context, Function, Metadata, Module, RecordEntry};

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_debug_space(metadata: Metadata) -> i64;
    safe fn las_with_debug_space<'c>(module: RawModule<'c>, pointer: Metadata<'c>, number: i64) -> Metadata<'c>;
    safe fn las_expression_words<'c>(metadata: Metadata<'c>) -> Slice<'c, u64>;
    safe fn las_debug_expression<'c>(context: Context<'c>, words: Slice<u64>) -> Metadata<'c>;
    safe fn las_record_expressions<'c>(function: Function<'c>, found: &mut Sink<RecordEntry<'c>>);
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

impl<'c> Context<'c> {
    pub fn debug_expression(self, words: &[u64]) -> Metadata<'c> {
        las_debug_expression(self, Slice::new(words))
    }
}

impl<'c> Function<'c> {
    /// The expressions of its debug records, which a `Batch` leaves out.
    pub fn record_expressions(self) -> Vec<RecordEntry<'c>> {
        collect(|found| las_record_expressions(self, found))
    }
}
