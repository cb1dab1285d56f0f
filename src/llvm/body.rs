//! Reads function bodies many instructions at a time, which costs far less than a call for each field.

use super::ffi::Slice;
use super::{AttributeList, DebugRecord, Function, Instruction, Metadata, Type, Use, Value};
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr::NonNull;

/// Something that an instruction holds. Must match `Field` in body.cpp.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Field<Holder, Content> {
    pub holder: Holder,
    pub content: Content,
}

/// Every place where a run of instructions holds a type, a constant or metadata. Must match `Batch` in body.cpp.
#[repr(C)]
pub struct Batch<'a, 'c> {
    pub instruction_count: usize,
    types: Slice<'a, Field<Instruction<'c>, Type<'c>>>,
    stored_types: Slice<'a, Field<Instruction<'c>, Type<'c>>>,
    attributes: Slice<'a, Field<Instruction<'c>, AttributeList<'c>>>,
    operands: Slice<'a, Field<Use<'c>, Value<'c>>>,
    attachments: Slice<'a, Field<Instruction<'c>, Metadata<'c>>>,
    exclusions: Slice<'a, Field<Instruction<'c>, Metadata<'c>>>,
    records: Slice<'a, DebugRecord<'c>>,
    locations: Slice<'a, Metadata<'c>>,
    casts: Slice<'a, Instruction<'c>>,
}

impl<'a, 'c> Batch<'a, 'c> {
    /// The instructions' own types, but not `void` or plain numbers.
    pub fn types(&self) -> &'a [Field<Instruction<'c>, Type<'c>>] {
        self.types.get()
    }

    pub fn stored_types(&self) -> &'a [Field<Instruction<'c>, Type<'c>>] {
        self.stored_types.get()
    }

    pub fn attributes(&self) -> &'a [Field<Instruction<'c>, AttributeList<'c>>] {
        self.attributes.get()
    }

    /// Inline asm, metadata, and constants other than globals and numbers.
    pub fn operands(&self) -> &'a [Field<Use<'c>, Value<'c>>] {
        self.operands.get()
    }

    /// All but `!dbg`.
    pub fn attachments(&self) -> &'a [Field<Instruction<'c>, Metadata<'c>>] {
        self.attachments.get()
    }

    /// The `!noalias.addrspace` attachments, where LLVM gives them a meaning.
    pub fn exclusions(&self) -> &'a [Field<Instruction<'c>, Metadata<'c>>] {
        self.exclusions.get()
    }

    pub fn records(&self) -> &'a [DebugRecord<'c>] {
        self.records.get()
    }

    /// The `!dbg` attachments, without direct repeats.
    pub fn locations(&self) -> &'a [Metadata<'c>] {
        self.locations.get()
    }

    /// The `addrspacecast` instructions.
    pub fn casts(&self) -> &'a [Instruction<'c>] {
        self.casts.get()
    }
}

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_reader_new() -> NonNull<c_void>;
    fn las_reader_free(reader: NonNull<c_void>);
    fn las_read_batch<'c>(
        reader: NonNull<c_void>,
        function: Function<'c>,
        start: Option<Instruction<'c>>,
        batch: *mut Batch<'_, 'c>,
    ) -> Option<Instruction<'c>>;
}

/// The buffers that batches are read into.
pub struct BodyReader(NonNull<c_void>);

impl BodyReader {
    pub fn new() -> Self {
        Self(las_reader_new())
    }

    /// Shows `visit` all instructions of `function`, in order. It may edit them, but not erase them.
    pub fn read<'c>(&mut self, function: Function<'c>, mut visit: impl FnMut(&Batch<'_, 'c>)) {
        let mut start = None;
        loop {
            let mut batch = MaybeUninit::uninit();
            // SAFETY: the shim fills the batch with views of the buffers, which stay as they are until the next call.
            let batch = unsafe {
                start = las_read_batch(self.0, function, start, batch.as_mut_ptr());
                batch.assume_init()
            };
            visit(&batch);
            if start.is_none() {
                return;
            }
        }
    }
}

impl Drop for BodyReader {
    fn drop(&mut self) {
        // SAFETY: `new` made the buffers, and no batch outlives `read`.
        unsafe { las_reader_free(self.0) }
    }
}
