//! Lets a kernel change for its host alone.

use crate::analysis::direct_calls;
use crate::llvm::Function;
use crate::targets::Target;

/// Gives the direct calls of each kernel a copy of it, named `NAME.called`, and lists the copies.
pub fn copy_called_kernels<'c>(kernels: impl Iterator<Item = Function<'c>>) -> Vec<Function<'c>> {
    let called: Vec<Function> = kernels.filter(|&kernel| direct_calls(kernel).next().is_some()).collect();
    // A copy may call another kernel, so all are made before any call changes.
    let copies: Vec<Function> = Function::local_copies(&called);
    for (&kernel, copy) in called.iter().zip(&copies) {
        copy.name_after(kernel.value(), ".called");
        direct_calls(kernel).collect::<Vec<_>>().into_iter().for_each(|call| call.callee_slot().set(copy.value()));
    }
    copies
}

/// Gives the callers of each kernel a plain function, and says how many those are.
pub fn separate_called_kernels<'c>(target: Target, kernels: impl Iterator<Item = Function<'c>>) -> usize {
    let copies = copy_called_kernels(kernels);
    for &copy in &copies {
        copy.set_calling_convention(target.function_convention());
        copy.uses()
            .filter_map(|slot| slot.user().as_call())
            .for_each(|call| call.set_calling_convention(target.function_convention()));
    }
    copies.len()
}

/// Why a kernel that is called can have no copy, if it cannot.
pub fn copying_obstacle(kernel: Function) -> Option<&'static str> {
    let is_labelled = kernel.blocks().any(|block| block.taken_address().is_some_and(|address| address.is_used()));
    (is_labelled && direct_calls(kernel).next().is_some())
        .then_some("its callers need a copy, and the address of a block is taken")
}
