//! What a host has to pass to each kernel.

/// A kernel, as it is after a pass or a pipeline.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kernel {
    /// Its name, without the `@`.
    pub name: String,
    /// The size of a work group, if the kernel requires one.
    pub group_size: Option<[u32; 3]>,
    /// Each of its parameters, in order.
    pub parameters: Vec<Parameter>,
}

/// What a host passes for one parameter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parameter {
    /// The argument or the memory that it stands for.
    pub source: ParameterSource,
    /// If this is set, the source is local memory, and the parameter is an `i32` that says where that starts.
    pub local_offset: Option<LocalOffset>,
}

/// What a parameter stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterSource {
    /// The parameter that had this position in the input.
    Original(usize),
    /// The one at this position in [`Report::blocks`](crate::Report::blocks).
    Block(usize),
}

/// How a host chooses the offset of a local buffer, in bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LocalOffset {
    /// What the offset must be a multiple of.
    pub alignment: u64,
    /// The block from whose end it counts, and which grows by the buffer. Without one, it counts from the start of the
    /// launch's dynamic local memory.
    pub after_block: Option<usize>,
    /// The array that it is an offset into, which a later pass may pack.
    pub(crate) array: String,
}

impl Parameter {
    pub(crate) fn of(source: ParameterSource) -> Self {
        Self { source, local_offset: None }
    }
}
