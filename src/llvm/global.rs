//! Functions, variables, aliases and ifuncs.

use super::ffi::{Sink, Slice, c_api, collect, linked, subclass};
use super::{Block, Instruction, Module, Type, TypeField, Use, Value, ValueKind};
use llvm_sys::core::LLVMGetGC;
use std::ffi::CStr;

subclass!(
    /// A function, variable, alias or ifunc.
    Global: Value if |value| value.is_global()
);
subclass!(
    /// A definition or a declaration.
    Function: Global if |global| global.kind() == ValueKind::Function
);

#[derive(Clone, Copy)]
pub enum Visibility {
    Default,
    Hidden,
    Protected,
}

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_global_operands<'c>(global: Global<'c>, uses: &mut Sink<Use<'c>>);
    safe fn las_has_collector(function: Function) -> bool;
    safe fn las_is_target_intrinsic(function: Function) -> bool;
    safe fn las_is_reserved(global: Global) -> bool;
    safe fn las_is_local(global: Global) -> bool;
    safe fn las_is_available_externally(global: Global) -> bool;
    safe fn las_is_extern_weak(global: Global) -> bool;
    safe fn las_is_interposable(global: Global) -> bool;
    safe fn las_comdat_name<'c>(global: Global<'c>) -> Slice<'c, u8>;
    safe fn las_set_comdat_name(global: Global, name: Slice<u8>);
    safe fn las_local_copies<'c>(originals: Slice<Function<'c>>, copies: &mut Sink<Function<'c>>);
    safe fn las_erase_alias(alias: Global);
    safe fn las_declare_like<'c>(function: Function<'c>) -> Function<'c>;
    safe fn las_forwarder<'c>(function: Function<'c>) -> Function<'c>;
    safe fn las_take_arguments<'c>(function: Function<'c>, new_count: usize) -> Function<'c>;
    safe fn las_delete_keeper(keeper: Function);
    safe fn las_set_discardable(global: Global, is_shared: bool);
    safe fn las_is_equivalent_copy(global: Global) -> bool;
    safe fn las_share_comdat<'c>(global: Global<'c>, model: Option<Global<'c>>);
    safe fn las_is_hidden(global: Global) -> bool;
    safe fn las_is_only_marked_local(global: Global) -> bool;
    safe fn las_drop_dso_local(global: Global);
    safe fn las_has_comdat_of_coff(global: Global) -> bool;
    safe fn las_touches_no_memory(function: Function) -> bool;
    safe fn las_has_string_attribute(function: Function, key: Slice<u8>) -> bool;
    safe fn las_resolver<'c>(ifunc: Global<'c>) -> Option<Function<'c>>;
    safe fn las_collector_manages<'c>(function: Function<'c>, pointer: Type<'c>) -> bool;
}

impl<'c> Global<'c> {
    /// The type of what the global points to.
    pub fn value_type(self) -> Type<'c> {
        c_api!(LLVMGlobalGetValueType(self))
    }

    /// Changes that type and nothing else.
    pub(in crate::edit) fn set_value_type(self, ty: Type<'c>) {
        TypeField::ValueType.set(self.value(), ty);
    }

    /// Where it holds an initializer, aliasee, resolver, personality, prefix or prologue.
    pub fn operand_slots(self) -> Vec<Use<'c>> {
        collect(|uses| las_global_operands(self, uses))
    }

    pub(in crate::edit) fn module(self) -> Module<'c> {
        Module::new(c_api!(LLVMGetGlobalParent(self)))
    }

    /// For unused aliases.
    pub(in crate::edit) fn erase_alias(self) {
        assert!(self.kind() == ValueKind::IndirectSymbol && !self.is_used());
        las_erase_alias(self)
    }

    pub fn is_declaration(self) -> bool {
        c_api!(LLVMIsDeclaration(self))
    }

    /// Whether no other module can name it.
    pub fn is_local(self) -> bool {
        las_is_local(self)
    }

    /// Whether this is only a copy of what another module defines.
    pub fn is_available_externally(self) -> bool {
        las_is_available_externally(self)
    }

    /// Whether the linker may put a definition in its place that does something else.
    pub fn is_interposable(self) -> bool {
        las_is_interposable(self)
    }

    /// Whether each module that uses it has a definition that does the same, as with C++'s inline functions.
    pub fn is_equivalent_copy(self) -> bool {
        las_is_equivalent_copy(self)
    }

    /// For definitions.
    pub(in crate::edit) fn make_local(self) {
        las_set_discardable(self, false);
    }

    /// Moves it to the comdat of `model`, or out of any. An alias has none of its own.
    pub(in crate::edit) fn share_comdat(self, model: Option<Self>) {
        las_share_comdat(self, model);
    }

    /// For definitions: the linker keeps one of those that have this name.
    pub(in crate::edit) fn make_equivalent_copy(self) {
        las_set_discardable(self, true);
    }

    /// Whether it is at address 0 if nothing defines it.
    pub fn is_extern_weak(self) -> bool {
        las_is_extern_weak(self)
    }

    /// Whether LLVM gives it a meaning of its own, as with intrinsics and `llvm.used`.
    pub fn is_reserved(self) -> bool {
        las_is_reserved(self)
    }

    /// Empty if it is in no comdat.
    pub fn comdat_name(self) -> &'c [u8] {
        las_comdat_name(self).get()
    }

    /// Moves it from its comdat, if it has one, to one of this name and the same kind.
    pub(in crate::edit) fn set_comdat_name(self, name: &[u8]) {
        las_set_comdat_name(self, Slice::new(name));
    }

    /// A local one keeps the default.
    pub(in crate::edit) fn set_visibility(self, visibility: Visibility) {
        use llvm_sys::LLVMVisibility::*;
        let visibility = match visibility {
            Visibility::Hidden if !self.is_local() => LLVMHiddenVisibility,
            Visibility::Protected if !self.is_local() => LLVMProtectedVisibility,
            _ => LLVMDefaultVisibility,
        };
        // SAFETY: the handle is a global, and only a local one is limited in its visibility.
        unsafe { llvm_sys::core::LLVMSetVisibility(self.value().raw(), visibility) }
    }

    pub fn is_hidden(self) -> bool {
        las_is_hidden(self)
    }

    /// Whether it is a variable that a host may write before the program starts.
    pub fn is_externally_initialized(self) -> bool {
        self.kind() == ValueKind::Variable && c_api!(LLVMIsExternallyInitialized(self))
    }

    /// Whether it is `dso_local`, though neither its linkage nor its visibility says so.
    pub fn is_replaceable_but_taken_for_local(self) -> bool {
        las_is_only_marked_local(self)
    }

    /// For such a one.
    pub(in crate::edit) fn drop_dso_local(self) {
        assert!(self.is_replaceable_but_taken_for_local());
        las_drop_dso_local(self);
    }

    /// Whether its comdat is chosen by size or by content.
    pub fn has_comdat_of_coff(self) -> bool {
        las_has_comdat_of_coff(self)
    }

    pub fn is_thread_local(self) -> bool {
        self.kind() == ValueKind::Variable && c_api!(LLVMIsThreadLocal(self))
    }

    /// Whether it is a constant variable.
    pub fn is_read_only(self) -> bool {
        self.kind() == ValueKind::Variable && c_api!(LLVMIsGlobalConstant(self))
    }
}

impl<'c> Function<'c> {
    pub fn arguments(self) -> impl Iterator<Item = Value<'c>> + use<'c> {
        let count: u32 = c_api!(LLVMCountParams(self));
        (0..count).map(move |index| c_api!(LLVMGetParam(self, index)))
    }

    pub fn argument(self, index: usize) -> Value<'c> {
        assert!(index + 1 < self.value_type().subtypes().len());
        c_api!(LLVMGetParam(self, index as u32))
    }

    pub fn blocks(self) -> impl Iterator<Item = Block<'c>> + use<'c> {
        linked(c_api!(LLVMGetFirstBasicBlock(self)), |block| c_api!(LLVMGetNextBasicBlock(block)))
    }

    pub fn instructions(self) -> impl Iterator<Item = Instruction<'c>> + use<'c> {
        self.blocks().flat_map(Block::instructions)
    }

    /// Whether `slot` is the callee of a call with this function's own signature.
    pub fn is_called_by(self, slot: Use<'c>) -> bool {
        slot.user().as_call().is_some_and(|call| call.callee_slot() == slot && call.signature() == self.value_type())
    }

    /// Changes the signature and the types of the arguments, but not the function's own pointer type.
    pub(in crate::edit) fn set_signature(self, signature: Type<'c>) {
        self.set_value_type(signature);
        for (argument, &ty) in self.arguments().zip(&signature.subtypes()[1..]) {
            argument.set_type(ty);
        }
    }

    /// Like `set_signature`, for any number of parameters. The function gets new arguments, and `rewire` has to replace
    /// each use of the old ones, which it is given.
    pub(in crate::edit) fn replace_parameters(self, signature: Type<'c>, rewire: impl FnOnce(&[Value<'c>])) {
        assert!(signature.is_function());
        let keeper = las_take_arguments(self, signature.subtypes().len() - 1);
        self.set_value_type(signature);
        let old: Vec<Value> = keeper.arguments().collect();
        rewire(&old);
        assert!(!old.iter().any(|argument| argument.is_used()));
        las_delete_keeper(keeper);
    }

    pub fn has_collector(self) -> bool {
        las_has_collector(self)
    }

    pub fn calling_convention(self) -> u32 {
        c_api!(LLVMGetFunctionCallConv(self))
    }

    pub(in crate::edit) fn set_calling_convention(self, convention: u32) {
        c_api!(LLVMSetFunctionCallConv(self, convention))
    }

    /// Whether it is an intrinsic of one architecture.
    pub fn is_target_intrinsic(self) -> bool {
        las_is_target_intrinsic(self)
    }

    /// The name after `gc`.
    pub fn collector(self) -> Option<String> {
        // SAFETY: the result is null or a string of the context, which is copied at once.
        unsafe {
            let name = LLVMGetGC(self.raw());
            (!name.is_null()).then(|| CStr::from_ptr(name).to_string_lossy().into_owned())
        }
    }

    /// Whether the function's collector uses statepoints and takes `pointer` for one of its own.
    pub fn collector_manages(self, pointer: Type<'c>) -> bool {
        self.has_collector() && las_collector_manages(self, pointer)
    }

    /// Copies of some definitions of one module. No other module can name them, and they have debug info of their own.
    pub(in crate::edit) fn local_copies(originals: &[Self]) -> Vec<Self> {
        assert!(originals.iter().all(|original| !original.is_declaration()));
        if originals.is_empty() {
            Vec::new()
        } else {
            collect(|copies| las_local_copies(Slice::new(originals), copies))
        }
    }

    /// A copy of a declaration, without a name.
    pub(in crate::edit) fn declare_like(self) -> Self {
        assert!(self.is_declaration());
        las_declare_like(self)
    }

    /// A definition without a name that has this function's signature, linkage and attributes, and only calls it.
    pub(in crate::edit) fn forwarder(self) -> Self {
        assert!(!self.value_type().is_variadic());
        las_forwarder(self)
    }

    pub fn touches_no_memory(self) -> bool {
        las_touches_no_memory(self)
    }

    /// Whether it has the function attribute `"key"`, with or without a value.
    pub fn has_string_attribute(self, key: &str) -> bool {
        las_has_string_attribute(self, Slice::new(key.as_bytes()))
    }

    /// For unused functions.
    pub(in crate::edit) fn erase(self) {
        debug_assert!(!self.is_used());
        c_api!(LLVMDeleteFunction(self))
    }
}

impl<'c> Module<'c> {
    pub(crate) fn holds(&self, global: Global<'c>) -> bool {
        global.module().handle == self.handle
    }

    /// The function that picks the implementation of each ifunc.
    pub(crate) fn resolvers(&self) -> impl Iterator<Item = Function<'c>> + use<'c> {
        self.ifuncs().filter_map(|ifunc| las_resolver(ifunc))
    }
}
