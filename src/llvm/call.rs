//! Calls in their three forms.

use super::ffi::{Slice, c_api, subclass};
use super::{Function, Instruction, Intrinsic, Opcode, Type, TypeField, Use, Value};

subclass!(
    /// A `call`, an `invoke` or a `callbr`. Its operands start with the arguments, and end with what it calls.
    Call: Instruction if |instruction| matches!(instruction.opcode(), Opcode::Call | Opcode::Invoke | Opcode::CallBr)
);

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_is_musttail(call: Call) -> bool;
    safe fn las_is_noduplicate(call: Call) -> bool;
    safe fn las_has_bundle(call: Call, tag: Slice<u8>) -> bool;
}

impl<'c> Call<'c> {
    pub fn argument_count(self) -> u32 {
        c_api!(LLVMGetNumArgOperands(self))
    }

    pub fn arguments(self) -> impl Iterator<Item = Value<'c>> + use<'c> {
        self.operands().take(self.argument_count() as usize)
    }

    pub fn callee_slot(self) -> Use<'c> {
        self.slot(self.operand_count() - 1)
    }

    pub fn signature(self) -> Type<'c> {
        c_api!(LLVMGetCalledFunctionType(self))
    }

    /// The call takes its own type from the new signature.
    pub(in crate::edit) fn set_signature(self, signature: Type<'c>) {
        TypeField::Signature.set(self.value(), signature);
    }

    pub fn calling_convention(self) -> u32 {
        c_api!(LLVMGetInstructionCallConv(self))
    }

    pub(in crate::edit) fn set_calling_convention(self, convention: u32) {
        c_api!(LLVMSetInstructionCallConv(self, convention))
    }

    pub fn has_bundle(self, tag: &str) -> bool {
        las_has_bundle(self, Slice::new(tag.as_bytes()))
    }

    /// The function that the call names, whatever its signature.
    #[inline]
    pub fn callee(self) -> Option<Function<'c>> {
        self.callee_slot().get().as_function()
    }

    /// The function that the call names with its own signature. Only then does LLVM take the call for a direct one.
    pub fn direct_callee(self) -> Option<Function<'c>> {
        self.callee().filter(|callee| callee.value_type() == self.signature())
    }

    pub fn intrinsic(self) -> Option<Intrinsic> {
        self.callee()?.intrinsic()
    }

    pub fn is_noduplicate(self) -> bool {
        las_is_noduplicate(self)
    }

    /// Drops a plain `tail`, which says that the callee leaves this function's stack alone.
    pub(in crate::edit) fn drop_tail(self) {
        if self.opcode() == Opcode::Call && !self.is_musttail() && c_api!(LLVMIsTailCall(self)) {
            c_api!(LLVMSetTailCall(self, 0))
        }
    }

    /// For a plain call whose callee leaves this function's stack alone.
    pub(in crate::edit) fn set_tail(self) {
        assert_eq!(self.opcode(), Opcode::Call);
        c_api!(LLVMSetTailCall(self, 1))
    }

    pub fn is_musttail(self) -> bool {
        las_is_musttail(self)
    }

    /// Whether this is a `musttail` call whose parameters the verifier compares with those of its function.
    pub fn needs_matching_parameters(self) -> bool {
        const TAIL_CONVENTIONS: [u32; 2] = [18, 20];
        self.is_musttail() && self.intrinsic().is_none() && !TAIL_CONVENTIONS.contains(&self.calling_convention())
    }
}
