//! What the verifier demands about the address space of a target's stack.

use super::data_layout;
use crate::llvm::{Function, Module, Value, version};

/// The space that the data layout gives to the stack.
pub fn stack_space(module: &Module) -> u32 {
    data_layout::default_spaces(&module.data_layout())[0]
}

/// The only space in which an alloca is valid, if there is just one.
pub fn required_alloca_space(module: &Module) -> Option<u32> {
    const AMDGPU_PRIVATE: u32 = 5;
    let triple = module.triple().to_bytes();
    (version::CHECKS_AMDGPU_ALLOCAS && (triple.starts_with(b"amdgcn") || triple.starts_with(b"r600")))
        .then_some(AMDGPU_PRIVATE)
}

/// The parameters that must not point into the stack's space: those of an AMDGPU kernel that are `byref`.
pub fn parameters_off_the_stack(function: Function<'_>) -> impl Iterator<Item = Value<'_>> {
    let candidates = function.forbids_stack_byref().then(|| function.arguments().enumerate()).into_iter().flatten();
    candidates.filter(move |&(index, _)| function.parameter_has(index, "byref")).map(|(_, argument)| argument)
}
