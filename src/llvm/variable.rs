//! Makes, reads and erases global variables, and makes functions.

use super::ffi::{Slice, c_api};
use super::module::RawModule;
use super::{Function, Global, Module, Type, Value, ValueKind};

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_read_constant<'c>(
        module: RawModule<'c>,
        content: Value<'c>,
        offset: u64,
        ty: Type<'c>,
    ) -> Option<Value<'c>>;
    safe fn las_variable_alignment(variable: Global) -> u64;
    safe fn las_remove_dead_constants(global: Global);
    safe fn las_section<'c>(global: Global<'c>) -> Slice<'c, u8>;
    safe fn las_new_function<'c>(module: RawModule<'c>, signature: Type<'c>, has_body: bool) -> Function<'c>;
    safe fn las_asm_constraints<'c>(inline_asm: Value<'c>) -> Slice<'c, u8>;
    safe fn las_asm_text<'c>(inline_asm: Value<'c>) -> Slice<'c, u8>;
}

impl<'c> Global<'c> {
    /// What the code may assume of a variable, in bytes.
    pub fn alignment(self) -> u64 {
        assert_eq!(self.kind(), ValueKind::Variable);
        las_variable_alignment(self)
    }

    pub fn initializer(self) -> Option<Value<'c>> {
        assert_eq!(self.kind(), ValueKind::Variable);
        c_api!(LLVMGetInitializer(self))
    }

    /// Empty if it states none.
    pub fn section(self) -> &'c [u8] {
        las_section(self).get()
    }

    /// For variables that only unused constants use. Those go too.
    pub(in crate::edit) fn erase_variable(self) {
        las_remove_dead_constants(self);
        assert!(self.kind() == ValueKind::Variable && !self.is_used());
        c_api!(LLVMDeleteGlobal(self))
    }
}

impl<'c> Value<'c> {
    /// For inline asm, such as `=r,r,~{memory}`.
    pub fn constraints(self) -> &'c [u8] {
        assert_eq!(self.kind(), ValueKind::InlineAsm);
        las_asm_constraints(self).get()
    }

    pub fn assembly_text(self) -> &'c [u8] {
        assert_eq!(self.kind(), ValueKind::InlineAsm);
        las_asm_text(self).get()
    }
}

impl<'c> Module<'c> {
    /// The numbers that a load from a variable with this content gives, unless an address is among those bytes.
    pub(crate) fn read_constant(&self, content: Value<'c>, offset: u64, ty: Type<'c>) -> Option<Value<'c>> {
        assert!(content.is_constant() && ty.primitive_bits() > 0);
        las_read_constant(self.handle, content, offset, ty)
    }

    /// LLVM adds a number if the name is taken.
    pub(in crate::edit) fn declare_variable(&self, name: &[u8], ty: Type<'c>, space: u32) -> Global<'c> {
        let variable: Global = c_api!(LLVMAddGlobalInAddressSpace(self.handle, ty, c"", space));
        variable.set_name(name);
        variable
    }

    /// One that no other module can name.
    pub(in crate::edit) fn define_constant(&self, name: &[u8], content: Value<'c>, space: u32) -> Global<'c> {
        let variable = self.declare_variable(name, content.ty(), space);
        let () = c_api!(LLVMSetInitializer(variable, content));
        let () = c_api!(LLVMSetGlobalConstant(variable, 1));
        variable.make_local();
        variable
    }

    /// A body only returns, so it needs a signature without a result.
    pub(in crate::edit) fn add_function(&self, name: &[u8], signature: Type<'c>, has_body: bool) -> Function<'c> {
        assert!(signature.is_function() && (!has_body || signature.subtypes()[0].is_void()));
        let function = las_new_function(self.handle, signature, has_body);
        function.set_name(name);
        function
    }
}
