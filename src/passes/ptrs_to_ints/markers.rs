//! Erases the lifetime and invariant markers that an integer would make meaningless or illegal.

use super::Widths;
use crate::llvm::{Function, Instruction, Module, Opcode, Value};
use rustc_hash::FxHashSet;

/// Past this many offsets and casts, a marker counts as being about any alloca.
const LONGEST_CHAIN: usize = 64;

fn calls_of<'c>(module: &Module<'c>, prefix: &str) -> Vec<Instruction<'c>> {
    let declarations =
        module.functions().filter(|one| one.intrinsic().is_some_and(|id| id.base_name().starts_with(prefix)));
    declarations.flat_map(|one| one.uses()).filter_map(|slot| slot.user().as_instruction()).collect()
}

fn subject(marker: Instruction) -> Value {
    marker.operand(marker.argument_count() - 1)
}

fn is_alloca(pointer: &Value) -> bool {
    pointer.operation() == Some(Opcode::LLVMAlloca)
}

fn alloca_under(pointer: Value) -> Option<Value> {
    use Opcode::*;
    let is_derived = |one: &Value| matches!(one.operation(), Some(LLVMGetElementPtr | LLVMBitCast | LLVMAddrSpaceCast));
    std::iter::successors(Some(pointer), |one| is_derived(one).then(|| one.operand(0)))
        .take(LONGEST_CHAIN)
        .find(is_alloca)
}

/// Says whether there were any.
pub fn erase_unusable<'c>(module: &Module<'c>, widths: &Widths<'_, 'c>) -> bool {
    // An alloca keeps all its markers or none: one that lost only its start would seem dead.
    let lifetimes = calls_of(module, "llvm.lifetime.");
    let key = |marker: Instruction<'c>| (marker.block().function(), alloca_under(subject(marker)));
    let is_indirect = |pointer: Value<'c>| widths.converts(pointer.ty()) && !is_alloca(&pointer.behind_bitcasts());
    let spoiled: FxHashSet<(Function, Option<Value>)> =
        lifetimes.iter().copied().filter(|&marker| is_indirect(subject(marker))).map(key).collect();
    let is_spoiled = |(function, alloca)| spoiled.contains(&(function, alloca)) || spoiled.contains(&(function, None));

    let mut doomed = calls_of(module, "llvm.invariant.");
    doomed.retain(|&marker| widths.converts(subject(marker).ty()));
    doomed.extend(lifetimes.into_iter().filter(|&marker| is_spoiled(key(marker))));
    for marker in &doomed {
        if marker.ty().is_void() { marker.erase() } else { marker.retire(marker.ty().poison()) }
    }
    !doomed.is_empty()
}
