//! The functions that a host launches on a GPU.

use crate::llvm::{Function, Metadata, Module, NamedMetadata, Value};
use llvm_sys::LLVMCallConv::*;
use rustc_hash::FxHashSet;

pub const C_CONVENTION: u32 = LLVMCCallConv as u32;
pub const SPIR_FUNCTION: u32 = LLVMSPIRFUNCCallConv as u32;
pub const SPIR_KERNEL: u32 = LLVMSPIRKERNELCallConv as u32;
pub const PTX_KERNEL: u32 = LLVMPTXKernelCallConv as u32;
pub const AMDGPU_KERNEL: u32 = LLVMAMDGPUKERNELCallConv as u32;

pub const KERNEL_CONVENTIONS: [u32; 3] = [SPIR_KERNEL, PTX_KERNEL, AMDGPU_KERNEL];

/// What each target calls an ordinary function.
pub const PLAIN_CONVENTIONS: [u32; 3] = [C_CONVENTION, SPIR_FUNCTION, LLVMPTXDeviceCallConv as u32];

/// Those that every back end takes.
pub const PORTABLE_CONVENTIONS: [u32; 2] = [LLVMFastCallConv as u32, LLVMColdCallConv as u32];

/// Kernels, shaders, and the two conventions of chain functions.
const AMDGPU_ENTRY_CONVENTIONS: [u32; 8] = [
    LLVMAMDGPUKERNELCallConv as u32,
    LLVMAMDGPUVSCallConv as u32,
    LLVMAMDGPUHSCallConv as u32,
    LLVMAMDGPUGSCallConv as u32,
    LLVMAMDGPUPSCallConv as u32,
    LLVMAMDGPUCSCallConv as u32,
    104,
    105,
];

/// The kernels by calling convention, and those that NVIDIA's, Metal's or GPUCompiler's metadata lists.
pub fn kernels<'c>(module: &Module<'c>) -> FxHashSet<Function<'c>> {
    let nodes_of = |name| module.metadata_named(name).map_or(Vec::new(), NamedMetadata::nodes);
    let mut listed = nodes_of("nvvm.annotations");
    listed.retain(|&node| value_after(node, b"kernel").is_some_and(|(_, flag)| flag.as_integer() != Some(0)));
    listed.extend(["air.kernel", "julia.kernel"].into_iter().flat_map(nodes_of));
    let by_convention = module.functions().filter(|&function| has_kernel_convention(function));
    by_convention.chain(listed.into_iter().filter_map(subject_of)).collect()
}

pub fn has_kernel_convention(function: Function) -> bool {
    KERNEL_CONVENTIONS.contains(&function.calling_convention())
}

/// Whether only a host calls it, which knows of global memory alone.
pub fn is_host_entry<'c>(function: Function<'c>, kernels: &FxHashSet<Function<'c>>) -> bool {
    kernels.contains(&function) || function.has_name(b"main") || is_amdgpu_entry(function)
}

/// The function that an entry of such a list is about.
pub fn subject_of(node: Metadata<'_>) -> Option<Function<'_>> {
    node.operands().next()?.wrapped_value()?.as_function()
}

/// The operand that follows the string `key`, with its position.
pub fn value_after<'c>(node: Metadata<'c>, key: &[u8]) -> Option<(usize, Metadata<'c>)> {
    let operands = node.operand_places();
    let position = operands.iter().position(|operand| operand.is_some_and(|operand| operand.text() == key))? + 1;
    Some((position, (*operands.get(position)?)?))
}

pub fn is_amdgpu_entry(function: Function) -> bool {
    is_amdgpu_entry_convention(function.calling_convention())
}

pub fn is_amdgpu_entry_convention(convention: u32) -> bool {
    AMDGPU_ENTRY_CONVENTIONS.contains(&convention)
}

/// Whether this is what some target's C compiler gives to an ordinary function.
pub fn is_plain_convention(convention: u32) -> bool {
    PLAIN_CONVENTIONS.contains(&convention)
}

/// Whether ordinary code can call it, which is not so for kernels, shaders and interrupt handlers.
pub fn has_callable_convention(function: Function) -> bool {
    let handlers = [LLVMX86INTRCallConv, LLVMMSP430INTRCallConv, LLVMAVRINTRCallConv, LLVMAVRSIGNALCallConv];
    let convention = function.calling_convention();
    !(KERNEL_CONVENTIONS.contains(&convention)
        || is_amdgpu_entry(function)
        || handlers.into_iter().any(|handler| handler as u32 == convention)
        || function.string_attribute("interrupt").is_some())
}

/// The parameters that must not point into the stack's space: those of an AMDGPU kernel that are `byref`.
pub fn parameters_off_the_stack(function: Function<'_>) -> impl Iterator<Item = Value<'_>> {
    let candidates = is_amdgpu_entry(function).then(|| function.arguments()).into_iter().flatten();
    candidates.filter(move |argument| function.attributes().parameter_has(argument.argument_index(), "byref"))
}
