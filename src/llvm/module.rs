//! Modules and their contexts.

use super::ffi::{Sink, Slice, c_api, collect_text, handle, linked};
use super::{Function, Global, Instruction, Metadata, NamedMetadata, Value};
use llvm_sys::core::{LLVMGetMDKindIDInContext, LLVMGetNamedMetadata};
use llvm_sys::{LLVMContext, LLVMModule};
use std::ffi::CStr;

handle!(
    /// Owns the types, constants, attributes and metadata that its modules share.
    Context,
    LLVMContext
);
handle!(RawModule, LLVMModule);

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_is_lazy(module: RawModule) -> bool;
    safe fn las_materialize(module: RawModule, problem: &mut Sink<u8>);
    safe fn las_print_operands(module: RawModule, values: Slice<Value>, out: &mut Sink<u8>);
    safe fn las_triple<'c>(module: RawModule<'c>) -> Slice<'c, u8>;
    safe fn las_intrinsic_prefix(triple: Slice<u8>) -> Slice<'static, u8>;
    safe fn las_has_assembly(module: RawModule) -> bool;
    safe fn las_add_to_named_metadata<'c>(module: RawModule<'c>, name: Slice<u8>, node: Metadata<'c>);
    safe fn las_erase_named_metadata(named: NamedMetadata);
    safe fn las_global_named<'c>(module: RawModule<'c>, name: Slice<u8>) -> Option<Global<'c>>;
}

/// An LLVM module, borrowed from its owner.
#[derive(Debug)]
pub struct Module<'c> {
    pub(super) handle: RawModule<'c>,
}

impl<'c> Module<'c> {
    /// Borrows an `LLVMModuleRef` of any version of llvm-sys, such as the one from inkwell's `Module::as_mut_ptr`.
    ///
    /// # Safety
    ///
    /// `module` points to a valid module of the LLVM library that this crate is linked with. It stays alive for `'c`.
    /// While one of this crate's functions runs on it, nothing else uses the module or its context. A
    /// [`ValueRef`](crate::ValueRef) that this crate gives out is not used after its value has been erased.
    ///
    /// # Panics
    ///
    /// If `module` is null.
    pub unsafe fn from_raw<T>(module: *mut T) -> Self {
        Self::new(RawModule::wrap(module.cast()).expect("the module is null"))
    }

    pub(super) fn new(handle: RawModule<'c>) -> Self {
        Self { handle }
    }

    pub(in crate::edit) fn reborrow(&mut self) -> Module<'_> {
        Module::new(self.handle)
    }

    pub(crate) fn context(&self) -> Context<'c> {
        c_api!(LLVMGetModuleContext(self.handle))
    }

    pub(crate) fn is_lazy(&self) -> bool {
        las_is_lazy(self.handle)
    }

    /// Reads whatever a lazily loaded module has not read yet.
    pub(in crate::edit) fn materialize(&self) -> Result<(), String> {
        let problem = collect_text(|problem| las_materialize(self.handle, problem));
        if problem.is_empty() { Ok(()) } else { Err(problem) }
    }

    pub(crate) fn triple(&self) -> &[u8] {
        las_triple(self.handle).get()
    }

    /// The triple ends at a NUL, if it holds one.
    pub(in crate::edit) fn set_triple(&self, triple: &[u8]) {
        let terminated = [triple, b"\0"].concat();
        c_api!(LLVMSetTarget(self.handle, CStr::from_bytes_until_nul(&terminated).expect("a NUL was added")))
    }

    /// Copies the triple and the data layout.
    pub(in crate::edit) fn take_target_of(&self, model: &Module) {
        self.set_triple(model.triple());
        self.set_data_layout(&model.data_layout());
    }

    /// The word after `llvm.` in the names of the triple's own intrinsics, if it has any.
    pub(crate) fn intrinsic_prefix(&self) -> &'static [u8] {
        las_intrinsic_prefix(Slice::new(self.triple())).get()
    }

    /// Whether it has `module asm`.
    pub(crate) fn has_assembly(&self) -> bool {
        las_has_assembly(self.handle)
    }

    pub(in crate::edit) fn add_to_metadata_named(&self, name: &str, node: Metadata<'c>) {
        assert!(node.kind().is_node());
        las_add_to_named_metadata(self.handle, Slice::new(name.as_bytes()), node);
    }

    pub(in crate::edit) fn erase_metadata_named(&self, name: &str) {
        self.metadata_named(name).into_iter().for_each(|named| las_erase_named_metadata(named));
    }

    pub(crate) fn global_named(&self, name: &[u8]) -> Option<Global<'c>> {
        las_global_named(self.handle, Slice::new(name))
    }

    pub(crate) fn functions(&self) -> impl Iterator<Item = Function<'c>> + use<'c> {
        linked(c_api!(LLVMGetFirstFunction(self.handle)), |item| c_api!(LLVMGetNextFunction(item)))
    }

    /// The functions that have a body.
    pub(crate) fn definitions(&self) -> impl Iterator<Item = Function<'c>> + use<'c> {
        self.functions().filter(|function| !function.is_declaration())
    }

    pub(crate) fn instructions(&self) -> impl Iterator<Item = Instruction<'c>> + use<'c> {
        self.functions().flat_map(Function::instructions)
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = Global<'c>> + use<'c> {
        linked(c_api!(LLVMGetFirstGlobal(self.handle)), |item| c_api!(LLVMGetNextGlobal(item)))
    }

    pub(super) fn ifuncs(&self) -> impl Iterator<Item = Global<'c>> + use<'c> {
        linked(c_api!(LLVMGetFirstGlobalIFunc(self.handle)), |item| c_api!(LLVMGetNextGlobalIFunc(item)))
    }

    pub(crate) fn aliases(&self) -> impl Iterator<Item = Global<'c>> + use<'c> {
        linked(c_api!(LLVMGetFirstGlobalAlias(self.handle)), |item| c_api!(LLVMGetNextGlobalAlias(item)))
    }

    /// Variables, aliases, ifuncs and functions.
    pub(crate) fn globals(&self) -> impl Iterator<Item = Global<'c>> + use<'c> {
        self.variables().chain(self.aliases()).chain(self.ifuncs()).chain(self.functions().map(|function| *function))
    }

    pub(crate) fn named_metadata(&self) -> impl Iterator<Item = NamedMetadata<'c>> + use<'c> {
        linked(c_api!(LLVMGetFirstNamedMetadata(self.handle)), |item| c_api!(LLVMGetNextNamedMetadata(item)))
    }

    pub(crate) fn metadata_named(&self, name: &str) -> Option<NamedMetadata<'c>> {
        // SAFETY: the pointer and the length describe `name`.
        let named = unsafe { LLVMGetNamedMetadata(self.handle.raw(), name.as_ptr().cast(), name.len()) };
        NamedMetadata::wrap(named)
    }

    /// How the IR's text spells each of `values` as an operand, such as `%3` or `@main`.
    pub(crate) fn spell(&self, values: &[Value<'c>]) -> Vec<String> {
        let text = collect_text(|out| las_print_operands(self.handle, Slice::new(values), out));
        text.lines().map(String::from).collect()
    }
}

/// A module that lasts only as long as this value.
pub struct OwnedModule<'c>(Module<'c>);

impl<'c> OwnedModule<'c> {
    /// One through which to ask about another triple and layout.
    pub fn empty(context: Context<'c>) -> Self {
        Self(Module::new(c_api!(LLVMModuleCreateWithNameInContext(c"", context))))
    }

    /// One on which to try a pass out.
    pub fn copy_of(module: &Module<'c>) -> Self {
        Self(Module::new(c_api!(LLVMCloneModule(module.handle))))
    }

    pub fn get(&self) -> &Module<'c> {
        &self.0
    }
}

impl Drop for OwnedModule<'_> {
    fn drop(&mut self) {
        c_api!(LLVMDisposeModule(self.0.handle))
    }
}

impl Context<'_> {
    /// The number of the attachment `!name`.
    pub fn metadata_kind(self, name: &str) -> u32 {
        // SAFETY: the pointer and the length describe `name`.
        unsafe { LLVMGetMDKindIDInContext(self.raw(), name.as_ptr().cast(), name.len() as u32) }
    }
}
