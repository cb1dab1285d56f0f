//! Metadata, its attachments, and debug records.

use super::ffi::FromC;
use super::ffi::{Append, ShimEnum, Sink, Slice, Tag, c_api, collect, extend, handle};
use super::{Context, Function, Global, Instruction, Value};
use llvm_sys::core::{LLVMMDNodeInContext2, LLVMMDStringInContext2};
use llvm_sys::{LLVMOpaqueMetadata, LLVMOpaqueNamedMDNode};
use std::ffi::c_void;

handle!(
    /// A node, a string, or a wrapped value. The modules of a context may share any of them.
    Metadata,
    LLVMOpaqueMetadata
);
handle!(
    /// A module's list of nodes, such as `!llvm.module.flags`.
    NamedMetadata,
    LLVMOpaqueNamedMDNode
);
handle!(
    /// A `#dbg_` line ahead of an instruction.
    DebugRecord,
    c_void
);

/// The classes of metadata that this crate tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[allow(dead_code, reason = "the shim makes the values")]
pub enum MetadataKind {
    String,
    Number,
    /// Any other constant, or a global.
    Constant,
    /// An argument or an instruction.
    Local,
    /// `!DIArgList`.
    ValueList,
    /// A plain `!{...}`.
    Tuple,
    /// Any other node, all of which are debug info.
    DebugInfo,
}

// SAFETY: the enum is `repr(u8)`, with no explicit numbers.
unsafe impl ShimEnum for MetadataKind {
    const LAST: u8 = Self::DebugInfo as u8;
}

impl MetadataKind {
    pub fn is_node(self) -> bool {
        matches!(self, Self::Tuple | Self::DebugInfo)
    }
}

/// The places where a debug record holds metadata.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[allow(dead_code, reason = "the shim makes the values")]
pub enum RecordField {
    Value,
    Address,
    /// The variable or the label.
    Subject,
    Location,
    Expression,
    AddressExpression,
}

// SAFETY: the enum is `repr(u8)`, with no explicit numbers.
unsafe impl ShimEnum for RecordField {
    const LAST: u8 = Self::AddressExpression as u8;
}

/// A node on an instruction or a global.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Attachment<'c> {
    pub kind: u32,
    pub node: Metadata<'c>,
}

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_metadata_kind(metadata: Metadata) -> Tag<MetadataKind>;
    safe fn las_metadata_operands<'c>(metadata: Metadata<'c>) -> Slice<'c, Option<Metadata<'c>>>;
    safe fn las_metadata_value<'c>(metadata: Metadata<'c>) -> Option<Value<'c>>;
    safe fn las_metadata_string<'c>(metadata: Metadata<'c>) -> Slice<'c, u8>;
    safe fn las_empty_node<'c>(context: Context<'c>) -> Metadata<'c>;
    safe fn las_attachments<'c>(holder: Value<'c>, out: &mut Sink<Attachment<'c>>);
    safe fn las_set_attachment<'c>(instruction: Instruction<'c>, kind: u32, node: Option<Metadata<'c>>);
    safe fn las_add_global_attachment<'c>(global: Global<'c>, kind: u32, node: Metadata<'c>);
    safe fn las_named_operands<'c>(named: NamedMetadata<'c>, out: &mut Sink<Metadata<'c>>);
    safe fn las_set_named_operand<'c>(named: NamedMetadata<'c>, index: u32, node: Metadata<'c>);
    safe fn las_set_record_field<'c>(record: DebugRecord<'c>, field: RecordField, metadata: Metadata<'c>);
    safe fn las_value_list<'c>(context: Context<'c>, values: Slice<Metadata<'c>>) -> Metadata<'c>;
    safe fn las_copy_metadata<'c>(
        nodes: Slice<Metadata<'c>>,
        from: Slice<Metadata<'c>>,
        to: Slice<Metadata<'c>>,
        copies: &mut Sink<Metadata<'c>>,
    );
    safe fn las_node_like<'c>(
        node: Metadata<'c>,
        operands: Slice<Option<Metadata<'c>>>,
        distinct: bool,
    ) -> Metadata<'c>;
    safe fn las_is_distinct(node: Metadata) -> bool;
    safe fn las_set_node_operand<'c>(node: Metadata<'c>, index: u32, operand: Metadata<'c>);
    safe fn las_subprogram<'c>(function: Function<'c>) -> Option<Metadata<'c>>;
    safe fn las_location<'c>(instruction: Instruction<'c>) -> Option<Metadata<'c>>;
    safe fn las_source_line<'c>(value: Value<'c>, file: &mut Slice<'c, u8>) -> u32;
    safe fn las_set_line_zero(instruction: Instruction, subprogram: Metadata);
}

impl<'c> Metadata<'c> {
    pub fn kind(self) -> MetadataKind {
        las_metadata_kind(self).get()
    }

    /// The operands of a node or a value list, without the null ones.
    pub fn operands(self) -> impl Iterator<Item = Metadata<'c>> + use<'c> {
        las_metadata_operands(self).get().iter().copied().flatten()
    }

    /// Like `operands`, with each in its place.
    pub fn operand_places(self) -> &'c [Option<Metadata<'c>>] {
        las_metadata_operands(self).get()
    }

    /// A node like this one, with the operands at some positions replaced.
    pub(in crate::edit) fn with_operands(self, changes: &[(usize, Self)]) -> Self {
        assert!(self.kind().is_node());
        let mut operands = self.operand_places().to_vec();
        changes.iter().for_each(|&(position, operand)| operands[position] = Some(operand));
        las_node_like(self, Slice::new(&operands), self.is_distinct())
    }

    /// Whether it is a node with an identity of its own, which belongs to one module.
    pub fn is_distinct(self) -> bool {
        las_is_distinct(self)
    }

    pub(in crate::edit) fn distinct_copy(self) -> Self {
        assert!(self.kind().is_node());
        las_node_like(self, Slice::new(self.operand_places()), true)
    }

    /// For distinct nodes. Modules share the others.
    pub(in crate::edit) fn set_operand(self, index: usize, operand: Self) {
        assert!(self.is_distinct() && index < self.operand_places().len());
        las_set_node_operand(self, index as u32, operand);
    }

    /// The integer constant that this wraps.
    pub fn as_integer(self) -> Option<u64> {
        self.wrapped_value()?.as_integer()
    }

    /// The constant or local value that this wraps.
    pub fn wrapped_value(self) -> Option<Value<'c>> {
        las_metadata_value(self)
    }

    /// Empty unless this is a string.
    pub fn text(self) -> &'c [u8] {
        las_metadata_string(self).get()
    }

    /// A deep copy of each of `nodes`, in which the first of each pair in `fixed` becomes the second.
    pub(in crate::edit) fn copy_graphs(nodes: &[Self], fixed: &[(Self, Self)]) -> Vec<Self> {
        let (from, to): (Vec<Self>, Vec<Self>) = fixed.iter().copied().unzip();
        collect(|copies| las_copy_metadata(Slice::new(nodes), Slice::new(&from), Slice::new(&to), copies))
    }
}

impl<'c> Context<'c> {
    pub fn empty_node(self) -> Metadata<'c> {
        las_empty_node(self)
    }

    pub fn tuple(self, operands: &[Metadata<'c>]) -> Metadata<'c> {
        let mut operands: Vec<_> = operands.iter().map(|operand| operand.raw()).collect();
        // SAFETY: the pointer and the length describe `operands`.
        Metadata::from_c(unsafe { LLVMMDNodeInContext2(self.raw(), operands.as_mut_ptr(), operands.len()) })
    }

    pub fn metadata_text(self, text: &[u8]) -> Metadata<'c> {
        // SAFETY: the pointer and the length describe `text`.
        Metadata::from_c(unsafe { LLVMMDStringInContext2(self.raw(), text.as_ptr().cast(), text.len()) })
    }

    /// A `!DIArgList` of wrapped values.
    pub fn value_list(self, values: &[Metadata<'c>]) -> Metadata<'c> {
        assert!(values.iter().all(|value| value.wrapped_value().is_some()));
        las_value_list(self, Slice::new(values))
    }

    /// The operand that passes `metadata` to a call.
    pub fn metadata_operand(self, metadata: Metadata<'c>) -> Value<'c> {
        c_api!(LLVMMetadataAsValue(self, metadata))
    }
}

impl<'c> Value<'c> {
    /// The metadata that a metadata operand passes, or else a wrapper of this value.
    pub fn as_metadata(self) -> Metadata<'c> {
        c_api!(LLVMValueAsMetadata(self))
    }

    /// What is attached to an instruction or a global, `!dbg` included.
    pub fn attachments(self) -> Vec<Attachment<'c>> {
        collect(|out| las_attachments(self, out))
    }

    /// `FILE:LINE`, for an instruction or a function whose debug info has a line.
    pub fn source_line(self) -> Option<String> {
        let mut file = Slice::new(&[]);
        let line = las_source_line(self, &mut file);
        (line != 0).then(|| format!("{}:{line}", String::from_utf8_lossy(file.get())))
    }

    pub fn has_attachment(self, kind: u32) -> bool {
        self.attachments().iter().any(|attachment| attachment.kind == kind)
    }
}

impl<'c> Instruction<'c> {
    pub(in crate::edit) fn set_attachment(self, kind: u32, node: Option<Metadata<'c>>) {
        las_set_attachment(self, kind, node);
    }

    pub fn has_location(self) -> bool {
        las_location(self).is_some()
    }

    /// Gives the instruction the location that stands for "no line", if its function has debug info.
    pub(in crate::edit) fn set_unknown_location(self) {
        if let Some(subprogram) = las_subprogram(self.block().function()) {
            las_set_line_zero(self, subprogram);
        }
    }
}

impl<'c> Function<'c> {
    pub(super) fn subprogram(self) -> Option<Metadata<'c>> {
        las_subprogram(self)
    }

    pub fn has_debug_info(self) -> bool {
        las_subprogram(self).is_some()
    }
}

impl<'c> Global<'c> {
    /// For variables, functions and ifuncs, which may have several attachments of one kind.
    pub(in crate::edit) fn set_attachments(self, attachments: &[Attachment<'c>]) {
        let () = c_api!(LLVMGlobalClearMetadata(self));
        for attachment in attachments {
            las_add_global_attachment(self, attachment.kind, attachment.node);
        }
    }
}

impl<'c> NamedMetadata<'c> {
    pub fn append_nodes_to(self, list: &mut impl Append<Metadata<'c>>) {
        extend(list, |out| las_named_operands(self, out));
    }

    pub fn nodes(self) -> Vec<Metadata<'c>> {
        collect(|out| las_named_operands(self, out))
    }

    pub(in crate::edit) fn set_node(self, index: usize, node: Metadata<'c>) {
        las_set_named_operand(self, index as u32, node);
    }
}

impl<'c> DebugRecord<'c> {
    pub(in crate::edit) fn set_field(self, field: RecordField, metadata: Metadata<'c>) {
        las_set_record_field(self, field, metadata);
    }
}
