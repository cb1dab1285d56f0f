//! Reads many instructions or globals at a time, which costs far less than a call for each field.

use super::ffi::{Slice, Tag};
use super::module::RawModule;
use super::{
    AttributeList, Attributes, Call, DebugRecord, Function, Global, Handle, Instruction, Metadata, Module, RecordField,
    Shared, Type, Use, Value,
};
use std::any::Any;
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// Something that an instruction or a global holds.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Field<Holder, Content> {
    pub holder: Shared<Holder>,
    pub content: Shared<Content>,
}

impl<Holder: Handle, Content: Handle> Field<Holder, Content> {
    pub fn get(self, module: &Module) -> (Holder, Content) {
        (self.holder.get(module), self.content.get(module))
    }
}

/// The places where a value holds a type.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum TypeField {
    /// The value's own type.
    Own,
    GepSource,
    /// The type that a GEP's indices arrive at.
    GepElement,
    Allocated,
    /// That of a call.
    Signature,
    /// What a global points to.
    ValueType,
}

/// One field of a debug record.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RecordEntry<'c> {
    pub record: Shared<DebugRecord<'c>>,
    pub content: Shared<Metadata<'c>>,
    field: Tag<RecordField>,
}

impl RecordEntry<'_> {
    pub fn field(self) -> RecordField {
        self.field.get()
    }
}

/// Which attachments of instructions to read. Each instruction that has any costs a search in LLVM's table.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Attachments {
    Ignored,
    /// `!noalias.addrspace`, where LLVM gives it a meaning.
    Exclusions,
    /// Debug locations too, but not the kinds in which the verifier allows only numbers and strings.
    All,
}

/// What to read of instructions.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Wanted<'c> {
    pub attachments: Attachments,
    /// A type to leave out, as `void` and plain numbers are.
    pub skipped_type: Option<Shared<Type<'c>>>,
    /// Whether the bodies are probably not in the processor's cache, so that loading ahead pays.
    pub is_cold: bool,
}

impl Wanted<'_> {
    pub fn all_types(attachments: Attachments) -> Self {
        Self { attachments, skipped_type: None, is_cold: true }
    }
}

/// The lists of a batch that only the module's own thread can act on.
#[derive(Clone, Copy)]
pub struct Holdings<'a, 'c> {
    pub attributes: &'a [Field<Attributes<'c>, AttributeList<'c>>],
    /// Inline asm, and constants other than globals and numbers.
    pub operands: &'a [Field<Use<'c>, Value<'c>>],
    pub metadata_operands: &'a [Field<Use<'c>, Metadata<'c>>],
    pub records: &'a [RecordEntry<'c>],
    /// The `!noalias.addrspace` attachments.
    pub exclusions: &'a [Field<Instruction<'c>, Metadata<'c>>],
    /// The `addrspacecast` instructions.
    pub casts: &'a [Shared<Instruction<'c>>],
    /// The calls that do not name a function with its own signature.
    pub indirect_calls: &'a [Shared<Call<'c>>],
}

/// Fields in the shim's buffer, which may be overwritten.
#[repr(C)]
struct TypeFields<'c> {
    data: *mut Field<Value<'c>, Type<'c>>,
    size: usize,
}

/// Every place where a run of instructions or globals holds a type, a constant or metadata.
#[repr(C)]
pub struct Batch<'a, 'c> {
    pub instruction_count: usize,
    /// By `TypeField`. Own types that are `void` or plain numbers are left out.
    types: [TypeFields<'c>; 6],
    attributes: Slice<'a, Field<Attributes<'c>, AttributeList<'c>>>,
    operands: Slice<'a, Field<Use<'c>, Value<'c>>>,
    metadata_operands: Slice<'a, Field<Use<'c>, Metadata<'c>>>,
    records: Slice<'a, RecordEntry<'c>>,
    exclusions: Slice<'a, Field<Instruction<'c>, Metadata<'c>>>,
    casts: Slice<'a, Shared<Instruction<'c>>>,
    indirect_calls: Slice<'a, Shared<Call<'c>>>,
    attachments: Slice<'a, Shared<Metadata<'c>>>,
    locations: Slice<'a, Shared<Metadata<'c>>>,
    definitions: Slice<'a, Shared<Function<'c>>>,
}

/// Takes batches from the shim, until `visit` says no.
#[repr(C)]
struct Visitor<'c> {
    state: *mut c_void,
    visit: unsafe extern "C" fn(*mut c_void, &mut Batch<'_, 'c>) -> bool,
}

// SAFETY: see the contract in mod.rs. The fields that `las_set_types` gets must be of the kind that it is told.
unsafe extern "C" {
    safe fn las_read_bodies<'c>(functions: Slice<Shared<Function<'c>>>, wanted: Wanted<'c>, visitor: &Visitor<'c>);
    safe fn las_read_globals<'c>(module: RawModule<'c>, with_attachments: bool, visitor: &Visitor<'c>);
    safe fn las_set_argument_types<'c>(function: Function<'c>, signature: Type<'c>);
    fn las_set_types<'c>(kind: TypeField, fields: Slice<Field<Value<'c>, Type<'c>>>);
}

impl TypeField {
    const ALL: [Self; 6] =
        [Self::Own, Self::GepSource, Self::GepElement, Self::Allocated, Self::Signature, Self::ValueType];

    /// Changes this field of `holder`, and nothing else.
    pub(in crate::edit) fn set<'c>(self, holder: Value<'c>, ty: Type<'c>) {
        use super::Opcode::{Alloca, GetElementPtr};
        assert!(match self {
            Self::Own => !holder.is_constant() || holder.is_global(),
            Self::GepSource | Self::GepElement => !holder.is_constant() && holder.operation() == Some(GetElementPtr),
            Self::Allocated => holder.operation() == Some(Alloca),
            Self::Signature => holder.as_call().is_some() && ty.is_function(),
            Self::ValueType => holder.is_global(),
        });
        // SAFETY: by the check above.
        unsafe { las_set_types(self, Slice::new(&[Field { holder: Shared(holder), content: Shared(ty) }])) }
    }
}

impl<'c> Global<'c> {
    /// For fields that a batch listed as `ValueType`.
    pub(in crate::edit) fn set_value_types(fields: &[Field<Value<'c>, Type<'c>>]) {
        assert!(fields.iter().all(|field| field.holder.0.is_global()));
        // SAFETY: by the check above.
        unsafe { las_set_types(TypeField::ValueType, Slice::new(fields)) }
    }
}

impl<'c> Function<'c> {
    /// Gives the arguments the types that they have in `signature`, ahead of the function itself.
    pub(in crate::edit) fn set_argument_types(self, signature: Type<'c>) {
        debug_assert!(signature.is_function());
        las_set_argument_types(self, signature);
    }
}

impl<'a, 'c> Batch<'a, 'c> {
    /// Sets each type to what `new_type` gives for it. The batch lists no types afterwards.
    #[inline]
    pub(in crate::edit) fn map_types(
        &mut self,
        mut new_type: impl FnMut(TypeField, Field<Value<'c>, Type<'c>>) -> Shared<Type<'c>>,
    ) {
        for (kind, list) in TypeField::ALL.into_iter().zip(&mut self.types).filter(|(_, list)| list.size > 0) {
            // SAFETY: the shim lends this part of its buffer until the visit ends.
            let fields = unsafe { std::slice::from_raw_parts_mut(list.data, std::mem::take(&mut list.size)) };
            // Which types change is unpredictable, so the loop does not branch on it.
            let mut changed = 0;
            for index in 0..fields.len() {
                let old = fields[index];
                let content = new_type(kind, old);
                fields[changed] = Field { content, ..old };
                changed += usize::from(content != old.content);
            }
            if changed > 0 {
                // SAFETY: the shim listed these holders under this kind.
                unsafe { las_set_types(kind, Slice::new(&fields[..changed])) }
            }
        }
    }

    pub fn holdings(&self) -> Holdings<'a, 'c> {
        Holdings {
            attributes: self.attributes.get(),
            operands: self.operands.get(),
            metadata_operands: self.metadata_operands.get(),
            records: self.records.get(),
            exclusions: self.exclusions.get(),
            casts: self.casts.get(),
            indirect_calls: self.indirect_calls.get(),
        }
    }

    /// The nodes that are attached, apart from debug locations.
    pub fn attachments(&self) -> &'a [Shared<Metadata<'c>>] {
        self.attachments.get()
    }

    /// The debug locations, without direct repeats.
    pub fn locations(&self) -> &'a [Shared<Metadata<'c>>] {
        self.locations.get()
    }

    /// The functions among a batch of globals that have a body.
    pub fn definitions(&self) -> &'a [Shared<Function<'c>>] {
        self.definitions.get()
    }

    /// Shows `visit` the instructions of `functions`, in order. It may edit them, but neither add nor erase any.
    pub fn of_bodies(functions: &[Shared<Function<'c>>], wanted: Wanted<'c>, visit: impl FnMut(&mut Batch<'_, 'c>)) {
        with_visitor(visit, |visitor| las_read_bodies(Slice::new(functions), wanted, visitor));
    }

    /// Shows `visit` all that the globals hold outside the bodies. The types of arguments are only in the signatures.
    pub fn of_globals(module: &Module<'c>, with_attachments: bool, visit: impl FnMut(&mut Batch<'_, 'c>)) {
        with_visitor(visit, |visitor| las_read_globals(module.handle, with_attachments, visitor));
    }
}

/// A panic in `visit` goes on once the shim has returned.
fn with_visitor<'c, Visit: FnMut(&mut Batch<'_, 'c>)>(visit: Visit, read: impl FnOnce(&Visitor<'c>)) {
    type State<Visit> = (Visit, Option<Box<dyn Any + Send>>);
    // SAFETY: as for `hot`.
    #[cfg_attr(target_os = "linux", unsafe(link_section = ".text.hot.las"))]
    unsafe extern "C" fn call<'c, Visit: FnMut(&mut Batch<'_, 'c>)>(
        state: *mut c_void,
        batch: &mut Batch<'_, 'c>,
    ) -> bool {
        // SAFETY: `state` is the one below.
        let (visit, panic) = unsafe { &mut *state.cast::<State<Visit>>() };
        *panic = catch_unwind(AssertUnwindSafe(|| visit(batch))).err();
        panic.is_none()
    }
    let mut state: State<Visit> = (visit, None);
    read(&Visitor { state: (&raw mut state).cast(), visit: call::<Visit> });
    if let Some(panic) = state.1 {
        resume_unwind(panic);
    }
}
