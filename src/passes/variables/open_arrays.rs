//! SPIR-V has no array of length 0, so the type of a packed `extern __shared__` array must not outlive it.

use super::uses::Variable;
use crate::llvm::{Builder, Instruction, Module, Opcode, Type};
use crate::rewrite::gep;

/// Replaces each GEP through such a type by one through bytes.
pub fn step_through_bytes<'c>(module: &Module<'c>, variables: &[Variable<'c>]) {
    let open = variables.iter().filter(|variable| variable.has_unknown_size());
    let types: rustc_hash::FxHashSet<Type> = open.map(|variable| variable.global.value_type()).collect();
    if types.is_empty() {
        return;
    }
    let is_wanted = |old: &Instruction<'c>| {
        old.opcode() == Opcode::GetElementPtr
            && old.stored_type().is_some_and(|ty| types.contains(&ty))
            && !old.ty().is_vector()
    };
    let doomed: Vec<Instruction> = module.instructions().filter(is_wanted).collect();
    for &old in &doomed {
        let (builder, mut new) = (Builder::before(old), old.operand(0));
        if let Some(bytes) = gep::offset(module, old, |index| index) {
            new = builder.offset_by(new, bytes);
            new.take_name(old.value());
            let is_inbounds = old.as_gep().is_some_and(|old| old.is_inbounds());
            new.as_instruction().filter(|_| !is_inbounds).into_iter().for_each(Instruction::drop_flags);
        }
        // Only dead code can be an offset from itself.
        old.replace_all_uses_with(if new == old.value() { old.ty().poison() } else { builder.cast(new, old.ty()) });
    }
    Instruction::erase_all(&doomed);
}
