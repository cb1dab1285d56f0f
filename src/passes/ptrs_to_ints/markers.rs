//! Erases the lifetime and invariant markers that an integer would make meaningless or illegal.

use super::Widths;
use crate::analysis::underlying_object;
use crate::analysis::{behind_bitcasts, intrinsic_calls};
use crate::llvm::{Call, Function, Instruction, Module, Opcode, Value};
use rustc_hash::FxHashSet;

fn subject(marker: Call) -> Value {
    marker.operand(marker.argument_count() - 1)
}

fn is_alloca(pointer: &Value) -> bool {
    pointer.operation() == Some(Opcode::Alloca)
}

/// Where this finds none, a marker counts as being about any alloca.
fn alloca_under(pointer: Value) -> Option<Value> {
    Some(underlying_object(pointer)).filter(is_alloca)
}

/// Says whether there were any.
pub fn erase_unusable<'c>(module: &Module<'c>, widths: &Widths<'_, 'c>) -> bool {
    // An alloca keeps all its markers or none: one that lost only its start would seem dead.
    let lifetimes = intrinsic_calls(module, |name| name.starts_with("llvm.lifetime."));
    let key = |marker: Call<'c>| (marker.function(), alloca_under(subject(marker)));
    let is_indirect = |pointer: Value<'c>| widths.converts(pointer.ty()) && !is_alloca(&behind_bitcasts(pointer));
    let spoiled: FxHashSet<(Function, Option<Value>)> =
        lifetimes.iter().copied().filter(|&marker| is_indirect(subject(marker))).map(key).collect();
    let is_spoiled = |(function, alloca)| spoiled.contains(&(function, alloca)) || spoiled.contains(&(function, None));

    let mut doomed = intrinsic_calls(module, |name| name.starts_with("llvm.invariant."));
    doomed.retain(|&marker| widths.converts(subject(marker).ty()));
    doomed.extend(lifetimes.into_iter().filter(|&marker| is_spoiled(key(marker))));
    let doomed: Vec<Instruction> = doomed.into_iter().map(|marker| *marker).collect();
    doomed.iter().filter(|marker| !marker.ty().is_void()).for_each(|marker| marker.bequeath(marker.ty().poison()));
    Instruction::erase_all(&doomed);
    !doomed.is_empty()
}
