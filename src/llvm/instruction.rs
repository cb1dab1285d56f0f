//! Instructions and blocks.

use super::ffi::{c_api, handle, linked, subclass, take_message};
use super::{Function, Intrinsic, Type, Value};
use llvm_sys::core::LLVMPrintValueToString;
use llvm_sys::{LLVMAtomicOrdering, LLVMBasicBlock};

/// Every opcode of the supported versions is among these.
pub use llvm_sys::LLVMOpcode as Opcode;

subclass!(
    /// An instruction in a block.
    Instruction: Value
);
handle!(
    /// A block in a function.
    Block,
    LLVMBasicBlock
);

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_gep_element_type<'c>(instruction: Instruction<'c>) -> Option<Type<'c>>;
    safe fn las_set_gep_element_type<'c>(gep: Instruction<'c>, ty: Type<'c>);
    safe fn las_block_address<'c>(block: Block<'c>) -> Option<Value<'c>>;
}

impl<'c> Instruction<'c> {
    pub fn opcode(self) -> Opcode {
        c_api!(LLVMGetInstructionOpcode(self))
    }

    pub fn block(self) -> Block<'c> {
        c_api!(LLVMGetInstructionParent(self))
    }

    pub fn next(self) -> Option<Self> {
        c_api!(LLVMGetNextInstruction(self))
    }

    /// The type that a GEP's indices arrive at.
    pub fn gep_element_type(self) -> Option<Type<'c>> {
        las_gep_element_type(self)
    }

    pub fn set_gep_element_type(self, ty: Type<'c>) {
        las_set_gep_element_type(self, ty);
    }

    /// The type of the value that an atomic access reads or writes.
    pub fn atomic_type(self) -> Option<Type<'c>> {
        let ordered = || {
            let ordering: LLVMAtomicOrdering = c_api!(LLVMGetOrdering(self));
            ordering != LLVMAtomicOrdering::LLVMAtomicOrderingNotAtomic
        };
        match self.opcode() {
            Opcode::LLVMLoad if ordered() => Some(self.ty()),
            Opcode::LLVMStore if ordered() => Some(self.operand(0).ty()),
            Opcode::LLVMAtomicRMW | Opcode::LLVMAtomicCmpXchg => Some(self.operand(1).ty()),
            _ => None,
        }
    }

    pub fn is_call(self) -> bool {
        matches!(self.opcode(), Opcode::LLVMCall | Opcode::LLVMInvoke | Opcode::LLVMCallBr)
    }

    /// The function that a call names directly.
    pub fn callee(self) -> Option<Function<'c>> {
        self.is_call().then(|| self.operand(self.operand_count() - 1).as_function()).flatten()
    }

    pub fn called_intrinsic(self) -> Option<Intrinsic> {
        self.callee()?.intrinsic()
    }

    /// The instruction's first line in the IR's text.
    pub fn text(self) -> String {
        // SAFETY: the instruction is live, and the message is ours.
        let text = unsafe { take_message(LLVMPrintValueToString(self.raw())) };
        String::from_utf8_lossy(&text).lines().next().unwrap_or_default().trim().into()
    }

    /// For unused instructions.
    pub fn erase(self) {
        c_api!(LLVMInstructionEraseFromParent(self))
    }
}

impl<'c> Block<'c> {
    pub fn function(self) -> Function<'c> {
        c_api!(LLVMGetBasicBlockParent(self))
    }

    pub fn instructions(self) -> impl Iterator<Item = Instruction<'c>> + use<'c> {
        linked(c_api!(LLVMGetFirstInstruction(self)), Instruction::next)
    }

    /// The `blockaddress` of this block, if one was ever made.
    pub fn taken_address(self) -> Option<Value<'c>> {
        las_block_address(self)
    }
}
