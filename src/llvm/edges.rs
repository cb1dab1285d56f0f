//! Puts new blocks on the edges of the control flow, and into the middle of blocks.

use super::ffi::{Slice, c_api};
use super::{Block, Builder, Instruction, Opcode, Value};
use rustc_hash::FxHashMap;

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_split_block<'c>(first_of_tail: Instruction<'c>) -> Instruction<'c>;
    safe fn las_branch_off<'c>(jump: Instruction<'c>, condition: Value<'c>) -> Instruction<'c>;
    safe fn las_insert_phi<'c>(block: Block<'c>, values: Slice<Value<'c>>, sources: Slice<Block<'c>>) -> Value<'c>;
    safe fn las_insert_block_on_edge<'c>(terminator: Instruction<'c>, successor: u32) -> Block<'c>;
}

/// Splits edges, and brings the phis behind them up to date all at once. LLVM's own way searches each phi for each edge.
#[derive(Default)]
pub struct EdgeSplitter<'c> {
    /// For each target, and each block that led there, the new blocks that now do.
    detours: FxHashMap<Block<'c>, FxHashMap<Block<'c>, Vec<Block<'c>>>>,
}

fn successor(terminator: Instruction<'_>, index: u32) -> Block<'_> {
    c_api!(LLVMGetSuccessor(terminator, index))
}

impl<'c> EdgeSplitter<'c> {
    /// Gives a block of its own to each edge of `terminator` whose target `is_wanted`. No such target starts with a pad.
    pub(in crate::edit) fn split(&mut self, terminator: Instruction<'c>, mut is_wanted: impl FnMut(Block<'c>) -> bool) {
        assert!(terminator.next().is_none());
        let count: u32 = c_api!(LLVMGetNumSuccessors(terminator));
        for index in 0..count {
            let target = successor(terminator, index);
            if is_wanted(target) {
                let detours = self.detours.entry(target).or_default().entry(terminator.block()).or_default();
                detours.push(las_insert_block_on_edge(terminator, index));
            }
        }
    }

    /// Inserts where the result of `instruction` first exists. For an invoke that may take a new block.
    pub(in crate::edit) fn builder_after(&mut self, instruction: Instruction<'c>) -> Builder<'c> {
        if instruction.opcode() != Opcode::Invoke {
            return instruction.builder_after();
        }
        let on_return = successor(instruction, 0);
        let label: Value = c_api!(LLVMBasicBlockAsValue(on_return));
        if label.uses().nth(1).is_some() || on_return.phis().next().is_some() {
            self.split(instruction, |target| target == on_return);
        }
        let first = successor(instruction, 0).instructions().next();
        first.and_then(Instruction::builder_from_here).expect("an invoke returns to an ordinary block")
    }

    /// Puts a choice ahead of `instruction`, and gives the last instruction of each arm. An arm runs if its condition is the
    /// first to hold, and one more runs if none does. Fork a block from its end to its start, or it takes quadratic time.
    pub(in crate::edit) fn fork(
        &mut self,
        instruction: Instruction<'c>,
        conditions: &[Value<'c>],
    ) -> Vec<Instruction<'c>> {
        assert!(!conditions.is_empty() && !instruction.opens_block());
        let (head, terminator) = (instruction.block(), instruction.block().terminator());
        let mut arms = vec![las_split_block(instruction)];
        let count: u32 = c_api!(LLVMGetNumSuccessors(terminator));
        for target in
            (0..count).map(|index| successor(terminator, index)).filter(|target| target.phis().next().is_some())
        {
            self.detours.entry(target).or_default().entry(head).or_default().push(terminator.block());
        }
        for &condition in conditions {
            let branch = las_branch_off(arms.pop().expect("one arm is still open"), condition);
            arms.extend([0, 1].map(|index| successor(branch, index).terminator()));
        }
        arms
    }

    /// A phi of the result of each arm of a fork.
    pub(in crate::edit) fn join(arms: &[Instruction<'c>], results: &[Value<'c>]) -> Value<'c> {
        assert_eq!(arms.len(), results.len());
        let sources: Vec<Block> = arms.iter().map(|last| last.block()).collect();
        las_insert_phi(successor(arms[0], 0), Slice::new(results), Slice::new(&sources))
    }

    /// Until this call, the phis name the blocks from before the splits.
    pub(in crate::edit) fn update_phis(&mut self) {
        for (target, detours) in self.detours.drain() {
            for phi in target.phis() {
                let mut edges_seen = FxHashMap::<Block, usize>::default();
                for index in 0..phi.operand_count() {
                    let source = phi.incoming_block(index);
                    if let Some(new_blocks) = detours.get(&source) {
                        let seen = edges_seen.entry(source).or_default();
                        phi.set_incoming_block(index, new_blocks[*seen]);
                        *seen += 1;
                    }
                }
            }
        }
    }
}
