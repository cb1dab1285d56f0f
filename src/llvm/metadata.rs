//! Metadata, its attachments, and debug records.

use super::ffi::{Sink, Slice, c_api, collect, handle};
use super::{Context, Global, Instruction, Value};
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

/// Must match `MetadataKind` in metadata.cpp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[allow(dead_code, reason = "the shim makes the values")]
pub enum MetadataKind {
    String,
    Constant,
    /// An argument or an instruction.
    Local,
    /// `!DIArgList`.
    ValueList,
    Node,
}

/// Must match `RecordField` in metadata.cpp.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub enum RecordField {
    Value,
    Address,
    /// The variable or the label.
    Subject,
    Location,
}

/// Must match `Attachment` in metadata.cpp.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Attachment<'c> {
    pub kind: u32,
    pub node: Metadata<'c>,
}

type Operands<'c> = Slice<'c, Option<Metadata<'c>>>;

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_metadata_kind(metadata: Metadata) -> MetadataKind;
    safe fn las_metadata_operands<'c>(metadata: Metadata<'c>) -> Operands<'c>;
    safe fn las_scope_operands<'c>(scope: Metadata<'c>, after_names: &mut Operands<'c>) -> Operands<'c>;
    safe fn las_metadata_value<'c>(metadata: Metadata<'c>) -> Option<Value<'c>>;
    safe fn las_metadata_string<'c>(metadata: Metadata<'c>) -> Slice<'c, u8>;
    safe fn las_empty_node<'c>(context: Context<'c>) -> Metadata<'c>;
    safe fn las_attachments<'c>(holder: Value<'c>, out: &mut Sink<Attachment<'c>>);
    safe fn las_set_attachment<'c>(instruction: Instruction<'c>, kind: u32, node: Option<Metadata<'c>>);
    safe fn las_add_global_attachment<'c>(global: Global<'c>, kind: u32, node: Metadata<'c>);
    safe fn las_named_operands<'c>(named: NamedMetadata<'c>, out: &mut Sink<Metadata<'c>>);
    safe fn las_set_named_operand<'c>(named: NamedMetadata<'c>, index: u32, node: Metadata<'c>);
    safe fn las_record_field<'c>(record: DebugRecord<'c>, field: RecordField) -> Option<Metadata<'c>>;
    safe fn las_set_record_field<'c>(record: DebugRecord<'c>, field: RecordField, metadata: Metadata<'c>);
    fn las_value_list<'c>(context: Context<'c>, values: *const Metadata<'c>, count: usize) -> Metadata<'c>;
    fn las_copy_metadata<'c>(
        nodes: *mut Metadata<'c>,
        count: usize,
        from: *const Metadata<'c>,
        to: *const Metadata<'c>,
        fixed: usize,
    );
}

impl<'c> Metadata<'c> {
    pub fn kind(self) -> MetadataKind {
        las_metadata_kind(self)
    }

    /// The operands of a node or a value list, without the null ones.
    pub fn operands(self) -> impl Iterator<Item = Metadata<'c>> + use<'c> {
        las_metadata_operands(self).get().iter().copied().flatten()
    }

    /// The scope of a debug location, and the location that it was inlined at.
    pub fn location_parts(self) -> (Option<Metadata<'c>>, Option<Metadata<'c>>) {
        let operands = las_metadata_operands(self).get();
        (operands[0], operands.get(1).copied().flatten())
    }

    /// The operands of a node, but not the names of a subprogram.
    pub fn operands_but_names(self) -> impl Iterator<Item = Metadata<'c>> + use<'c> {
        let mut after_names = Slice::new(&[]);
        let before_names = las_scope_operands(self, &mut after_names);
        before_names.get().iter().chain(after_names.get()).copied().flatten()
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
    pub fn copy_graphs(nodes: &[Self], fixed: &[(Self, Self)]) -> Vec<Self> {
        let mut nodes = nodes.to_vec();
        let (from, to): (Vec<Self>, Vec<Self>) = fixed.iter().copied().unzip();
        // SAFETY: each pointer comes with the length of its array.
        unsafe { las_copy_metadata(nodes.as_mut_ptr(), nodes.len(), from.as_ptr(), to.as_ptr(), fixed.len()) };
        nodes
    }
}

impl<'c> Context<'c> {
    pub fn empty_node(self) -> Metadata<'c> {
        las_empty_node(self)
    }

    /// A `!DIArgList` of wrapped values.
    pub fn value_list(self, values: &[Metadata<'c>]) -> Metadata<'c> {
        // SAFETY: the pointer and the count describe `values`.
        unsafe { las_value_list(self, values.as_ptr(), values.len()) }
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

    pub fn has_attachment(self, kind: u32) -> bool {
        self.attachments().iter().any(|attachment| attachment.kind == kind)
    }
}

impl<'c> Instruction<'c> {
    pub fn set_attachment(self, kind: u32, node: Option<Metadata<'c>>) {
        las_set_attachment(self, kind, node);
    }
}

impl<'c> Global<'c> {
    /// For variables, functions and ifuncs, which may have several attachments of one kind.
    pub fn set_attachments(self, attachments: &[Attachment<'c>]) {
        let () = c_api!(LLVMGlobalClearMetadata(self));
        for attachment in attachments {
            las_add_global_attachment(self, attachment.kind, attachment.node);
        }
    }
}

impl<'c> NamedMetadata<'c> {
    pub fn nodes(self) -> Vec<Metadata<'c>> {
        collect(|out| las_named_operands(self, out))
    }

    pub fn set_node(self, index: usize, node: Metadata<'c>) {
        las_set_named_operand(self, index as u32, node);
    }
}

impl<'c> DebugRecord<'c> {
    /// The fields that the record has, with their contents.
    pub fn fields(self) -> impl Iterator<Item = (RecordField, Metadata<'c>)> + use<'c> {
        let all = [RecordField::Value, RecordField::Address, RecordField::Subject, RecordField::Location];
        all.into_iter().filter_map(move |field| Some((field, las_record_field(self, field)?)))
    }

    pub fn set_field(self, field: RecordField, metadata: Metadata<'c>) {
        las_set_record_field(self, field, metadata);
    }
}
