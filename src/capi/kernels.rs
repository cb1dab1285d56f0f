//! The kernels of a report, as C reads them.

use super::strings::c_string;
use crate::{Kernel, Parameter, ParameterSource};
use std::ffi::{CString, c_char, c_uint};

/// What a host passes for one parameter of a kernel. Exactly one of `Index` and `Block` is not -1.
#[repr(C)]
pub struct LLVMAddrspacesParameter {
    /// The position that it had in the input.
    pub Index: i64,
    /// The position of its block among those of the report.
    pub Block: i64,
    /// If this is not 0, that argument or block is local memory, and the parameter is an `i32` that says at which byte
    /// it starts. The host chooses a multiple of this.
    pub OffsetAlignment: u64,
    /// The block from whose end such an offset counts, or -1 for the start of the launch's dynamic local memory.
    pub AfterBlock: i64,
}

/// A kernel, as it is after a pass or a pipeline.
#[repr(C)]
pub struct LLVMAddrspacesKernel {
    /// Its name, without the `@`.
    pub Name: *const c_char,
    /// The size of a work group, or zeros if the kernel requires none.
    pub GroupSize: [c_uint; 3],
    /// Each of its parameters, in order.
    pub Parameters: *const LLVMAddrspacesParameter,
    /// The length of `Parameters`.
    pub NumParameters: usize,
}

/// Owns what the kernels point to.
pub(super) struct Kernels {
    pub kernels: Vec<LLVMAddrspacesKernel>,
    _parts: Vec<(CString, Vec<LLVMAddrspacesParameter>)>,
}

fn in_c(Parameter { source, local_offset }: &Parameter) -> LLVMAddrspacesParameter {
    let (Index, Block) = match *source {
        ParameterSource::Original(index) => (index as i64, -1),
        ParameterSource::Block(block) => (-1, block as i64),
    };
    let OffsetAlignment = local_offset.as_ref().map_or(0, |offset| offset.alignment);
    let AfterBlock = local_offset.as_ref().and_then(|offset| offset.after_block).map_or(-1, |block| block as i64);
    LLVMAddrspacesParameter { Index, Block, OffsetAlignment, AfterBlock }
}

impl Kernels {
    pub fn new(kernels: &[Kernel]) -> Self {
        let parts_of = |kernel: &Kernel| (c_string(&kernel.name), kernel.parameters.iter().map(in_c).collect());
        let parts: Vec<(CString, Vec<_>)> = kernels.iter().map(parts_of).collect();
        let kernels = kernels.iter().zip(&parts).map(|(kernel, (name, parameters))| LLVMAddrspacesKernel {
            Name: name.as_ptr(),
            GroupSize: kernel.group_size.unwrap_or_default(),
            Parameters: parameters.as_ptr(),
            NumParameters: parameters.len(),
        });
        Self { kernels: kernels.collect(), _parts: parts }
    }
}
