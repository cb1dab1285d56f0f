//! What all instructions have in common.

use super::ffi::{ShimEnum, Sink, Slice, Tag, c_api, collect, subclass, take_message};
use super::{Block, Call, Function, Opcode, Phi, Type, TypeField, Use, Value, ValueKind};
use llvm_sys::core::LLVMPrintValueToString;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use std::ops::{Deref, RangeInclusive};

subclass!(
    /// An instruction in a block.
    Instruction: Value if |value| value.kind() == ValueKind::Instruction
);

/// The operand that says where memory is accessed.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Address<'c> {
    pub slot: Use<'c>,
    pub pointer: Value<'c>,
    /// The user, if that is a call.
    pub call: Option<Call<'c>>,
}

/// What an `icmp` asks.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
#[allow(dead_code, reason = "the shim makes the values")]
pub enum Comparison {
    Equal,
    Unequal,
    Unsigned,
    Signed,
}

// SAFETY: the enum is `repr(u8)`, with no explicit numbers.
unsafe impl ShimEnum for Comparison {
    const LAST: u8 = Self::Signed as u8;
}

/// What there is to know of most instructions, without a call for each field.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Outline<'c> {
    pub instruction: Instruction<'c>,
    /// What a store writes, an alloca holds or a GEP steps through. For others, their own type.
    pub subject: Type<'c>,
    opcode: Tag<Opcode>,
    pub is_atomic: bool,
}

impl Outline<'_> {
    pub fn opcode(self) -> Opcode {
        self.opcode.get()
    }
}

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_outlines<'c>(function: Function<'c>, found: &mut Sink<Outline<'c>>);
    safe fn las_addresses<'c>(function: Function<'c>, first: u32, last: u32, found: &mut Sink<Address<'c>>);
    safe fn las_shuffle_mask<'c>(instruction: Instruction<'c>) -> Slice<'c, i32>;
    safe fn las_field_path<'c>(instruction: Instruction<'c>) -> Slice<'c, u32>;
    safe fn las_is_inalloca(instruction: Instruction) -> bool;
    safe fn las_is_volatile(instruction: Instruction) -> bool;
    safe fn las_drop_flags(instruction: Instruction);
    safe fn las_comparison(instruction: Instruction) -> Tag<Comparison>;
    safe fn las_set_gep_source<'c>(gep: Instruction<'c>, source: Type<'c>);
    safe fn las_has_target_scope(instruction: Instruction) -> bool;
    safe fn las_set_system_scope(instruction: Instruction);
    safe fn las_is_atomic(instruction: Instruction) -> bool;
    safe fn las_has_debug_records(instruction: Instruction) -> bool;
    safe fn las_take_debug_records<'c>(instruction: Instruction<'c>, from: Instruction<'c>);
    safe fn las_may_write_memory(instruction: Instruction) -> bool;
    safe fn las_has_attachments(instruction: Instruction) -> bool;
    safe fn las_prefetch_surroundings(instructions: Slice<Instruction>);
}

impl<'c> Instruction<'c> {
    pub fn opcode(self) -> Opcode {
        self.operation().unwrap_or(Opcode::Other)
    }

    pub fn block(self) -> Block<'c> {
        c_api!(LLVMGetInstructionParent(self))
    }

    pub fn next(self) -> Option<Self> {
        c_api!(LLVMGetNextInstruction(self))
    }

    pub fn previous(self) -> Option<Self> {
        c_api!(LLVMGetPreviousInstruction(self))
    }

    pub fn as_phi(self) -> Option<Phi<'c>> {
        Phi::of(self)
    }

    /// Empty unless this is a `shufflevector`. A negative entry gives poison.
    pub fn shuffle_mask(self) -> &'c [i32] {
        las_shuffle_mask(self).get()
    }

    /// Empty unless this is an `extractvalue` or an `insertvalue`.
    pub fn field_path(self) -> &'c [u32] {
        las_field_path(self).get()
    }

    /// The type of the value that an atomic access reads or writes.
    pub fn atomic_type(self) -> Option<Type<'c>> {
        match self.opcode() {
            Opcode::Load if las_is_atomic(self) => Some(self.ty()),
            Opcode::Store if las_is_atomic(self) => Some(self.operand(0).ty()),
            Opcode::AtomicRMW | Opcode::AtomicCmpXchg => Some(self.operand(1).ty()),
            _ => None,
        }
    }

    /// Whether it is an atomic or a fence with a `syncscope` that the target defines.
    pub fn has_target_scope(self) -> bool {
        las_has_target_scope(self)
    }

    /// Makes an atomic or a fence synchronize with all threads.
    pub(in crate::edit) fn set_system_scope(self) {
        las_set_system_scope(self);
    }

    pub fn is_volatile(self) -> bool {
        las_is_volatile(self)
    }

    /// That is memory which the module can reach. An access that orders others counts as a write.
    pub fn may_write_memory(self) -> bool {
        las_may_write_memory(self)
    }

    /// Moves the debug records ahead of `from` to just ahead of this instruction's own.
    pub(in crate::edit) fn take_debug_records(self, from: Self) {
        if self != from && las_has_debug_records(from) {
            las_take_debug_records(self, from);
        }
    }

    /// Drops `nsw`, `samesign` and the like.
    pub(in crate::edit) fn drop_flags(self) {
        las_drop_flags(self);
    }

    /// For an `icmp`.
    pub fn comparison(self) -> Comparison {
        assert_eq!(self.opcode(), Opcode::ICmp);
        las_comparison(self).get()
    }

    /// Sets what an alloca holds, or what a GEP steps through, to a type of the same shape.
    pub(in crate::edit) fn set_stored_type(self, ty: Type<'c>) {
        match self.opcode() {
            Opcode::Alloca => TypeField::Allocated.set(self.value(), ty),
            Opcode::GetElementPtr => las_set_gep_source(self, ty),
            _ => panic!("the instruction is no alloca and no GEP"),
        }
    }

    pub fn is_inalloca(self) -> bool {
        las_is_inalloca(self)
    }

    /// `!dbg` does not count.
    pub fn has_attachments(self) -> bool {
        las_has_attachments(self)
    }

    /// Goes through instructions that are not in the processor's cache, and loads each run of them at once.
    pub fn prefetched<T: Copy + Deref<Target = Self>>(items: &[T]) -> impl Iterator<Item = T> {
        const RUN: usize = 32;
        items.chunks(RUN).flat_map(|run| {
            Self::prefetch_surroundings(&run.iter().map(|item| **item).collect::<SmallVec<[Self; RUN]>>());
            run.iter().copied()
        })
    }

    /// Starts to load what erasing these instructions will touch.
    pub fn prefetch_surroundings(instructions: &[Self]) {
        las_prefetch_surroundings(Slice::new(instructions));
    }

    /// The base name of the intrinsic that this instruction calls, or else the empty string.
    pub fn intrinsic_name(self) -> &'static str {
        self.as_call().and_then(|call| call.intrinsic()).map_or("", |intrinsic| intrinsic.base_name())
    }

    /// The instruction's first line in the IR's text.
    pub fn text(self) -> String {
        // SAFETY: the instruction is live, and the message is ours.
        let text = unsafe { take_message(LLVMPrintValueToString(self.raw())) };
        String::from_utf8_lossy(&text).lines().next().unwrap_or_default().trim().into()
    }

    /// Gives the uses to `heir`, which may have any type. For an instruction that is about to be erased.
    pub(in crate::edit) fn bequeath(self, heir: Value<'c>) {
        self.set_type(heir.ty());
        self.replace_all_uses_with(heir);
    }

    /// For unused instructions. Debug records pass to the next one, so erase neighbours last first, or use `erase_all`.
    pub(in crate::edit) fn erase(self) {
        debug_assert!(!self.is_used());
        c_api!(LLVMInstructionEraseFromParent(self))
    }

    /// Erases unused instructions, in an order that moves each debug record once.
    pub(in crate::edit) fn erase_all(doomed: &[Self]) {
        if !doomed.iter().any(|&instruction| las_has_debug_records(instruction)) {
            return doomed.iter().for_each(|instruction| instruction.erase());
        }
        let mut left: FxHashSet<Self> = doomed.iter().copied().collect();
        let mut neighbours = Vec::new();
        for &first in doomed {
            let mut next = Some(first);
            while let Some(instruction) = next.filter(|instruction| left.remove(instruction)) {
                neighbours.push(instruction);
                next = instruction.next();
            }
            neighbours.drain(..).rev().for_each(Self::erase);
        }
    }
}

impl<'c> Function<'c> {
    /// Those of its instructions, but for the ones whose opcode is `Other`.
    pub fn outlines(self) -> Vec<Outline<'c>> {
        collect(|found| las_outlines(self, found))
    }

    /// Those of its loads, stores and atomics, and of its calls of `memset`, `memcpy` and `memmove` in all their forms.
    pub fn addresses_in(self, spaces: &RangeInclusive<u32>) -> Vec<Address<'c>> {
        collect(|found| las_addresses(self, *spaces.start(), *spaces.end(), found))
    }
}
