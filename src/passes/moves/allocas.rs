//! `move-allocas`.

use super::{Choice, Chooser, MoveOptions, move_local};
use crate::llvm::{Call, Function, Instruction, Opcode, Use, Value};
use crate::retype::redeclare;
use crate::target::Target;
use crate::{Error, Module, ValueRef};
use rustc_hash::FxHashSet;
use std::iter::successors;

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
    move_chosen_allocas(module, options, &mut |alloca| options.destination_if(wanted(ValueRef::new(alloca))))
}

/// [`move_allocas`], where `new_space` gives each alloca a space of its own, or `None` to leave it.
///
/// # Errors
///
/// If the result would not be valid. The module is then untouched.
pub fn move_allocas_to(
    module: &mut Module,
    options: &MoveOptions,
    mut new_space: impl FnMut(ValueRef<'_>) -> Option<u32>,
) -> Result<bool, Error> {
    move_chosen_allocas(module, options, &mut |alloca| Ok(new_space(ValueRef::new(alloca))))
}

pub fn move_chosen_allocas<'c>(
    module: &Module<'c>,
    options: &MoveOptions,
    new_space: Chooser<'_, 'c>,
) -> Result<bool, Error> {
    options.run(module, || {
        let target = Target::of(module);
        let is_alloca = |instruction: &Instruction| instruction.opcode() == Opcode::Alloca;
        let allocas = module.functions().flat_map(Function::instructions).filter(is_alloca);
        let chosen = options.choose(module, allocas.map(Instruction::value), new_space)?;
        for alloca in &chosen {
            if alloca.value.is_swifterror() {
                return Err(alloca.refusal(module, "a `swifterror` slot cannot be cast"));
            }
            if let Some(required) = target.required_alloca_space().filter(|&required| required != alloca.to) {
                return Err(alloca.refusal(module, &format!("AMDGPU keeps allocas in space {required}")));
            }
        }
        apply_to_allocas(module, &chosen);
        Ok(chosen)
    })
}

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
