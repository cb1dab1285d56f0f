//! Moves allocas.

use super::{Choice, move_local};
use crate::Module;
use crate::llvm::{Call, Instruction, Opcode, Use, Value};
use crate::rewrite::redeclare;
use rustc_hash::FxHashSet;
use std::iter::successors;

/// `chosen` is in the order of the code.
pub fn apply_to_allocas<'c>(module: &Module<'c>, chosen: &[Choice<'c>]) {
    // Allocas that stand together stay together, and their casts follow them.
    let mut row: FxHashSet<Value> = FxHashSet::default();
    let mut after_row = None;
    for &Choice { value: alloca, to } in chosen {
        if !row.contains(&alloca) {
            let next_alloca = |alloca: &Instruction<'c>| alloca.next().filter(|next| next.opcode() == Opcode::Alloca);
            let allocas: Vec<Instruction> = successors(alloca.as_instruction(), next_alloca).collect();
            after_row = allocas.last().map(|last| last.builder_after());
            row = allocas.into_iter().map(Instruction::value).collect();
        }
        // A lifetime marker must name its alloca directly.
        let (markers, others): (Vec<Use>, Vec<Use>) = alloca.uses().partition(|&slot| marker_at(slot).is_some());
        move_local(alloca, to, others, after_row.expect("an alloca is an instruction"));
        for marker in markers.into_iter().filter_map(marker_at) {
            redeclare(module, marker);
        }
    }
}

/// The lifetime marker that has `slot` for an argument.
fn marker_at(slot: Use<'_>) -> Option<Call<'_>> {
    let call = slot.user().as_call().filter(|call| call.intrinsic_name().starts_with("llvm.lifetime."))?;
    (call.slot(call.argument_count() - 1) == slot).then_some(call)
}
