//! Blocks and phis, and the places where new instructions may go.

use super::ffi::{Sink, c_api, collect, handle, linked, subclass};
use super::{Builder, Function, Instruction, Opcode, Use, Value, ValueKind};
use llvm_sys::LLVMBasicBlock;

handle!(
    /// A block in a function.
    Block,
    LLVMBasicBlock
);
subclass!(
    /// A `phi`. Its operands are the incoming values.
    Phi: Instruction if |instruction| instruction.opcode() == Opcode::Phi
);

/// A block with its place in the dominator tree.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct OrderedBlock<'c> {
    pub block: Block<'c>,
    enter: u32,
    leave: u32,
}

/// The intrinsics that some LLVM wants at the start of their block.
const OPENERS: [&str; 3] =
    ["llvm.experimental.convergence.entry", "llvm.experimental.convergence.loop", "llvm.callbr.landingpad"];

/// The intrinsics that the block's terminator must follow at once.
const CLOSERS: [&str; 2] = ["llvm.experimental.deoptimize", "llvm.amdgcn.cs.chain"];

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_block_address<'c>(block: Block<'c>) -> Option<Value<'c>>;
    safe fn las_incoming_block<'c>(phi: Phi<'c>, slot: Use<'c>) -> Block<'c>;
    safe fn las_set_incoming_block<'c>(phi: Phi<'c>, slot: Use<'c>, block: Block<'c>);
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

    pub fn phis(self) -> impl Iterator<Item = Phi<'c>> + use<'c> {
        self.instructions().map_while(Instruction::as_phi)
    }

    pub fn terminator(self) -> Instruction<'c> {
        c_api!(LLVMGetLastInstruction(self))
    }

    pub fn label(self) -> Value<'c> {
        c_api!(LLVMBasicBlockAsValue(self))
    }

    /// One for each edge.
    pub fn successors(self) -> impl Iterator<Item = Self> + use<'c> {
        let terminator = self.terminator();
        let count: u32 = c_api!(LLVMGetNumSuccessors(terminator));
        (0..count).map(move |index| c_api!(LLVMGetSuccessor(terminator, index)))
    }

    /// The `blockaddress` of this block, if one was ever made.
    pub fn taken_address(self) -> Option<Value<'c>> {
        las_block_address(self)
    }
}

impl<'c> Phi<'c> {
    pub fn incoming_block(self, index: u32) -> Block<'c> {
        las_incoming_block(self, self.slot(index))
    }

    pub(in crate::edit) fn set_incoming_block(self, index: u32, block: Block<'c>) {
        las_set_incoming_block(self, self.slot(index), block);
    }
}

impl<'c> Function<'c> {
    /// The reachable blocks, in reverse post-order.
    pub fn ordered_blocks(self) -> Vec<OrderedBlock<'c>> {
        assert!(!self.is_declaration());
        collect(|blocks| las_ordered_blocks(self, blocks))
    }

    /// Inserts as early in a definition as is allowed.
    pub(in crate::edit) fn builder_for_allocas(self) -> Builder<'c> {
        self.instructions().next().and_then(Instruction::builder_from_here).expect("an entry block has room")
    }

    /// Inserts into a definition, after its opening allocas of fixed size and ahead of all else that allows it.
    pub(in crate::edit) fn entry_builder(self) -> Builder<'c> {
        let first =
            self.instructions().find(|instruction| !instruction.is_fixed_alloca() && !instruction.opens_block());
        Builder::before(first.expect("a block ends in a terminator"))
    }
}

impl<'c> Instruction<'c> {
    pub fn is_fixed_alloca(self) -> bool {
        self.opcode() == Opcode::Alloca && self.operand(0).kind() == ValueKind::Data
    }

    /// Whether this is where an exception arrives.
    pub fn is_pad(self) -> bool {
        use Opcode::*;
        matches!(self.opcode(), LandingPad | CatchPad | CleanupPad | CatchSwitch)
    }

    /// Whether only phis may stand ahead of this instruction in its block.
    pub fn opens_block(self) -> bool {
        self.opcode() == Opcode::Phi || self.is_pad() || OPENERS.contains(&self.intrinsic_name())
    }

    /// Whether nothing may come between this instruction and the end of its block.
    pub fn closes_block(self) -> bool {
        self.as_call().is_some_and(|call| call.is_musttail() || CLOSERS.contains(&call.intrinsic_name()))
    }

    /// Whether a new instruction may go just ahead of this one.
    pub(super) fn has_room_ahead(self) -> bool {
        let is_first = || self.previous().is_none_or(|previous| previous.opcode() == Opcode::Phi);
        !((self.opens_block() && is_first()) || self.previous().is_some_and(Self::closes_block))
    }

    /// Inserts ahead of this instruction, or as soon after it as is allowed. A `catchswitch` leaves no room.
    pub(in crate::edit) fn builder_from_here(self) -> Option<Builder<'c>> {
        linked(Some(self), Self::next).find(|instruction| !instruction.opens_block()).map(Builder::before)
    }

    /// Inserts where the result first exists. Not for an instruction that ends or closes its block.
    pub(in crate::edit) fn builder_after(self) -> Builder<'c> {
        self.next().and_then(Self::builder_from_here).expect("there is room after the instruction")
    }
}

impl<'c> Use<'c> {
    /// For operands of instructions: the user, or for a phi the end of the block that the value comes from.
    pub fn point_of_use(self) -> Instruction<'c> {
        let user = self.user().as_instruction().expect("the user is an instruction");
        user.as_phi().map_or(user, |phi| las_incoming_block(phi, self).terminator())
    }
}
