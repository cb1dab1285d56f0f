//! `move-allocas`.

use super::{Chooser, MoveOptions};
use crate::llvm::{Function, Instruction, Opcode};
use crate::rewrite::moves::apply_to_allocas;
use crate::target::Target;
use crate::{Error, Module, ValueRef};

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
