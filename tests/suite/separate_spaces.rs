//! Gives one space other addresses than the rest. On a CPU all spaces share theirs, so a missing cast would go unseen.

use crate::host::Ir;
use llvm_sys::LLVMTypeKind;
use llvm_sys::core::*;
use llvm_sys::prelude::*;
use std::iter::successors;

/// A pointer in this space has `TAG` on top of its address, and an access through it faults unless that is taken off.
pub const SPACE: u32 = 7;
const TAG: u64 = 1 << 62;

/// Makes each cast into or out of `SPACE` flip the tag. Only casts and calls may use the pointers of that space.
pub fn separate(ir: &Ir) {
    // SAFETY: all handles come from the live module, and an instruction is erased only after its uses are gone.
    unsafe {
        let context = LLVMGetModuleContext(ir.raw);
        let (builder, number, unnamed) =
            (LLVMCreateBuilderInContext(context), LLVMInt64TypeInContext(context), c"".as_ptr());
        let is_tagged = |value| {
            let ty = LLVMTypeOf(value);
            LLVMGetTypeKind(ty) == LLVMTypeKind::LLVMPointerTypeKind && LLVMGetPointerAddressSpace(ty) == SPACE
        };
        let flipped = |pointer, ty| {
            let address = LLVMBuildPtrToInt(builder, LLVMBuildFreeze(builder, pointer, unnamed), number, unnamed);
            LLVMBuildIntToPtr(
                builder,
                LLVMBuildXor(builder, address, LLVMConstInt(number, TAG, 0), unnamed),
                ty,
                unnamed,
            )
        };
        // A constant cast of a variable or of null leaves the tag off, and so does the place of an alloca.
        let lacks_tag = |value| is_tagged(value) && (LLVMIsConstant(value) != 0 || !LLVMIsAAllocaInst(value).is_null());
        for instruction in instructions(ir) {
            LLVMPositionBuilderBefore(builder, instruction);
            for index in 0..LLVMGetNumOperands(instruction) as u32 {
                let operand = LLVMGetOperand(instruction, index);
                if lacks_tag(operand) {
                    LLVMSetOperand(instruction, index, flipped(operand, LLVMTypeOf(operand)));
                }
            }
            if !LLVMIsAAddrSpaceCastInst(instruction).is_null()
                && (is_tagged(instruction) || is_tagged(LLVMGetOperand(instruction, 0)))
            {
                LLVMReplaceAllUsesWith(instruction, flipped(LLVMGetOperand(instruction, 0), LLVMTypeOf(instruction)));
                LLVMInstructionEraseFromParent(instruction);
            }
        }
        LLVMDisposeBuilder(builder);
    }
    ir.verify();
}

fn instructions(ir: &Ir) -> Vec<LLVMValueRef> {
    fn list<T>(first: *mut T, next: unsafe extern "C" fn(*mut T) -> *mut T) -> impl Iterator<Item = *mut T> {
        let present = |item: *mut T| (!item.is_null()).then_some(item);
        // SAFETY: each item comes from the live module.
        successors(present(first), move |&item| present(unsafe { next(item) }))
    }
    // SAFETY: the module is live.
    unsafe {
        list(LLVMGetFirstFunction(ir.raw), LLVMGetNextFunction)
            .flat_map(|function| list(LLVMGetFirstBasicBlock(function), LLVMGetNextBasicBlock))
            .flat_map(|block| list(LLVMGetFirstInstruction(block), LLVMGetNextInstruction))
            .collect()
    }
}
