//! `move-allocas`.

use super::MoveOptions;
use super::selection::Selection;
use crate::llvm::{Instruction, Opcode};
use crate::rewrite::moves::Choice;
use crate::rewrite::moves::apply_to_allocas;
use crate::targets::Target;
use crate::{Error, Module};

pub fn run<'c>(
    module: &Module<'c>,
    _: &MoveOptions,
    selection: &mut Selection<'_, 'c>,
) -> Result<Vec<Choice<'c>>, Error> {
    let target = Target::of(module);
    let is_alloca = |instruction: &Instruction| instruction.opcode() == Opcode::Alloca;
    let allocas = module.instructions().filter(is_alloca);
    let chosen = selection.choose(allocas.map(Instruction::value))?;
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
}
