//! Instructions.

use super::ffi::{Sink, Slice, c_api, collect, subclass, take_message};
use super::{Block, Function, Intrinsic, Type, Use, Value};
use llvm_sys::LLVMAtomicOrdering;
use llvm_sys::core::{LLVMGetIndices, LLVMPrintValueToString};

/// Every opcode of the supported versions is among these.
pub use llvm_sys::LLVMOpcode as Opcode;

subclass!(
    /// An instruction in a block.
    Instruction: Value
);

/// What one index of a GEP adds to the address. Must match `GepStep` in instructions.cpp.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct GepStep<'c> {
    /// What `bytes` is multiplied by. A struct's field has none.
    pub index: Option<Value<'c>>,
    pub bytes: u64,
    /// Whether `bytes` is also multiplied by `vscale`.
    pub scalable: bool,
}

/// The operand that says where memory is accessed. Must match `Address` in instructions.cpp.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Address<'c> {
    pub slot: Use<'c>,
    pub space: u32,
}

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_gep_element_type<'c>(instruction: Instruction<'c>) -> Option<Type<'c>>;
    safe fn las_set_gep_element_type<'c>(gep: Instruction<'c>, ty: Type<'c>);
    safe fn las_gep_steps<'c>(gep: Instruction<'c>, steps: &mut Sink<GepStep<'c>>);
    safe fn las_addresses<'c>(function: Function<'c>, found: &mut Sink<Address<'c>>);
    safe fn las_shuffle_mask<'c>(shuffle: Instruction<'c>) -> Slice<'c, i32>;
    safe fn las_prefetch_surroundings(instruction: Instruction);
    safe fn las_is_musttail(instruction: Instruction) -> bool;
    fn las_has_bundle(call: Instruction, tag: *const u8, size: usize) -> bool;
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

    pub fn gep_steps(self) -> Vec<GepStep<'c>> {
        collect(|steps| las_gep_steps(self, steps))
    }

    /// For `shufflevector`. A negative entry gives poison.
    pub fn shuffle_mask(self) -> &'c [i32] {
        las_shuffle_mask(self).get()
    }

    /// For `extractvalue` and `insertvalue`.
    pub fn field_path(self) -> &'c [u32] {
        let count: u32 = c_api!(LLVMGetNumIndices(self));
        // SAFETY: the instruction owns that many indices, and never changes them.
        unsafe { Slice::from_raw(LLVMGetIndices(self.raw()), count as usize) }.get()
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

    /// Starts to load what erasing this instruction will touch.
    pub fn prefetch_surroundings(self) {
        las_prefetch_surroundings(self);
    }

    pub fn is_musttail(self) -> bool {
        las_is_musttail(self)
    }

    /// Whether this is a `musttail` call whose parameters the verifier compares with those of its function.
    pub fn needs_matching_parameters(self) -> bool {
        const TAIL_CONVENTIONS: [u32; 2] = [18, 20];
        let convention = || -> u32 { c_api!(LLVMGetInstructionCallConv(self)) };
        self.is_musttail() && self.called_intrinsic().is_none() && !TAIL_CONVENTIONS.contains(&convention())
    }

    /// For calls. Their operands start with the arguments, and end with what they call.
    pub fn argument_count(self) -> u32 {
        c_api!(LLVMGetNumArgOperands(self))
    }

    /// For calls.
    pub fn callee_slot(self) -> Use<'c> {
        self.slot(self.operand_count() - 1)
    }

    /// For calls.
    pub fn signature(self) -> Type<'c> {
        c_api!(LLVMGetCalledFunctionType(self))
    }

    /// For calls.
    pub fn has_bundle(self, tag: &str) -> bool {
        // SAFETY: the pointer and the length describe `tag`.
        unsafe { las_has_bundle(self, tag.as_ptr(), tag.len()) }
    }

    /// The function that a call names directly.
    pub fn callee(self) -> Option<Function<'c>> {
        self.is_call().then(|| self.callee_slot().get().as_function()).flatten()
    }

    pub fn called_intrinsic(self) -> Option<Intrinsic> {
        self.callee()?.intrinsic()
    }

    /// The base name of the intrinsic that this instruction calls, or else the empty string.
    pub fn intrinsic_name(self) -> &'static str {
        self.called_intrinsic().map_or("", Intrinsic::base_name)
    }

    pub fn is_lifetime_marker(self) -> bool {
        self.intrinsic_name().starts_with("llvm.lifetime.")
    }

    /// The instruction's first line in the IR's text.
    pub fn text(self) -> String {
        // SAFETY: the instruction is live, and the message is ours.
        let text = unsafe { take_message(LLVMPrintValueToString(self.raw())) };
        String::from_utf8_lossy(&text).lines().next().unwrap_or_default().trim().into()
    }

    /// Erases an instruction that only debug info, and others that are about to go, still use. `heir` may have any type.
    pub fn retire(self, heir: Value<'c>) {
        self.set_type(heir.ty());
        self.replace_all_uses_with(heir);
        self.erase();
    }

    /// For unused instructions.
    pub fn erase(self) {
        c_api!(LLVMInstructionEraseFromParent(self))
    }
}

impl<'c> Function<'c> {
    /// Those of its loads, stores and atomics, and of its calls of `memset`, `memcpy` and `memmove` in all their forms.
    pub fn addresses(self) -> Vec<Address<'c>> {
        collect(|found| las_addresses(self, found))
    }
}
