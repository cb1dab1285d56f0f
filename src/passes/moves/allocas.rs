//! `move-allocas`.

use super::{Chooser, MoveOptions, move_local};
use crate::llvm::{Function, Instruction, Opcode, Use};
use crate::passes::stack_rules;
use crate::retype::redeclare;
use crate::{Error, Module, ValueRef};
use rustc_hash::FxHashSet;

/// Moves the allocas that `wanted` picks, and says whether there were any. The data layout stays as it is.
///
/// `wanted` sees each alloca in the old space, before anything changes.
///
/// # Errors
///
/// If the result would not be valid. The module is then untouched.
pub fn move_allocas(
    module: &mut Module,
    options: &MoveOptions,
    mut wanted: impl FnMut(ValueRef<'_>) -> bool,
) -> Result<bool, Error> {
    move_chosen_allocas(module, options, &mut |alloca| Ok(wanted(ValueRef::new(alloca))))
}

pub fn move_chosen_allocas<'c>(
    module: &Module<'c>,
    options: &MoveOptions,
    wanted: Chooser<'_, 'c>,
) -> Result<bool, Error> {
    options.prepare(module)?;
    let is_alloca = |instruction: &Instruction| instruction.opcode() == Opcode::LLVMAlloca;
    let allocas: Vec<Instruction> = module.functions().flat_map(Function::instructions).filter(is_alloca).collect();
    let chosen = options.choose(allocas.iter().map(|alloca| alloca.value()), wanted)?;
    if let Some(&alloca) = chosen.iter().find(|alloca| alloca.is_swifterror()) {
        return Err(options.refusal(module, alloca, "a `swifterror` slot cannot be cast"));
    }
    let required = stack_rules::required_alloca_space(module).filter(|&required| required != options.to);
    if let Some((required, &alloca)) = required.zip(chosen.first()) {
        return Err(options.refusal(module, alloca, &format!("AMDGPU keeps allocas in space {required}")));
    }

    let chosen: FxHashSet<_> = chosen.into_iter().collect();
    // Allocas that stand together stay together, and their casts follow them.
    let runs: Vec<&[Instruction]> = allocas.chunk_by(|one, other| one.next() == Some(*other)).collect();
    for run in runs {
        let after = run[run.len() - 1].builder_after();
        for alloca in run.iter().filter(|alloca| chosen.contains(&alloca.value())) {
            // A lifetime marker must name its alloca directly.
            let is_marker = |slot: &Use| slot.user().as_instruction().is_some_and(Instruction::is_lifetime_marker);
            let (markers, others): (Vec<Use>, Vec<Use>) = alloca.uses().partition(is_marker);
            move_local(alloca.value(), options.to, others, after);
            markers.iter().map(|slot| slot.point_of_use()).for_each(|marker| redeclare(module, marker, marker.ty()));
        }
    }
    options.finish(module, !chosen.is_empty())
}
