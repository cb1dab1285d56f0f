//! Blocks, the edges between them, and the places where new instructions may go.

use super::ffi::{Sink, c_api, collect, handle, linked};
use super::{Builder, Function, Instruction, Opcode, Use, Value, ValueKind};
use llvm_sys::LLVMBasicBlock;

handle!(
    /// A block in a function.
    Block,
    LLVMBasicBlock
);

/// A block with its place in the dominator tree. Must match `OrderedBlock` in instructions.cpp.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct OrderedBlock<'c> {
    pub block: Block<'c>,
    enter: u32,
    leave: u32,
}

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_block_address<'c>(block: Block<'c>) -> Option<Value<'c>>;
    safe fn las_incoming_block<'c>(slot: Use<'c>) -> Block<'c>;
    safe fn las_split_edge(terminator: Instruction, successor: u32);
    safe fn las_ordered_blocks<'c>(function: Function<'c>, blocks: &mut Sink<OrderedBlock<'c>>);
}

impl OrderedBlock<'_> {
    pub fn dominates(self, other: Self) -> bool {
        self.enter <= other.enter && other.leave <= self.leave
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

impl<'c> Function<'c> {
    /// The reachable blocks of a definition, in reverse post-order.
    pub fn ordered_blocks(self) -> Vec<OrderedBlock<'c>> {
        collect(|blocks| las_ordered_blocks(self, blocks))
    }

    /// Inserts into a definition, after its opening allocas of fixed size and ahead of everything else.
    pub fn entry_builder(self) -> Builder<'c> {
        let first = self.instructions().find(|instruction| !instruction.is_fixed_alloca());
        Builder::before(first.expect("a block ends in a terminator"))
    }
}

impl<'c> Instruction<'c> {
    pub fn is_fixed_alloca(self) -> bool {
        self.opcode() == Opcode::LLVMAlloca && self.operand(0).kind() == ValueKind::Data
    }

    /// Whether this instruction must be the first of its block after the phis.
    pub fn is_pad(self) -> bool {
        use Opcode::*;
        matches!(self.opcode(), LLVMLandingPad | LLVMCatchPad | LLVMCleanupPad | LLVMCatchSwitch)
    }

    /// Inserts where the result first exists. For an invoke that may take a new block. Not for phis or `callbr`.
    pub fn builder_after(self) -> Builder<'c> {
        let first_on_return = || {
            let target = || -> Block { c_api!(LLVMGetNormalDest(self)) };
            let first = || target().instructions().next().expect("a block ends in a terminator");
            let label: Value = c_api!(LLVMBasicBlockAsValue(target()));
            if label.uses().nth(1).is_some() || first().opcode() == Opcode::LLVMPHI {
                self.split_edges_to(target());
            }
            first()
        };
        Builder::before(self.next().unwrap_or_else(first_on_return))
    }

    /// Gives each edge from this terminator to `target` a block of its own. The target starts with no pad.
    pub fn split_edges_to(self, target: Block<'c>) {
        let count: u32 = c_api!(LLVMGetNumSuccessors(self));
        let successor = |index: u32| -> Block { c_api!(LLVMGetSuccessor(self, index)) };
        (0..count).filter(|&index| successor(index) == target).for_each(|index| las_split_edge(self, index));
    }
}

impl<'c> Use<'c> {
    /// For operands of phis.
    pub fn incoming_block(self) -> Block<'c> {
        las_incoming_block(self)
    }

    /// For operands of instructions: the user, or for a phi the end of the block that the value comes from.
    pub fn point_of_use(self) -> Instruction<'c> {
        let user = self.user().as_instruction().expect("the user is an instruction");
        if user.opcode() == Opcode::LLVMPHI { c_api!(LLVMGetLastInstruction(self.incoming_block())) } else { user }
    }
}
