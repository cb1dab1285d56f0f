//! What differs between the supported versions of LLVM.

/// The major version that this build is for.
pub const MAJOR: u32 = match u32::from_str_radix(env!("LLVM_ADDRSPACES_MAJOR"), 10) {
    Ok(major) => major,
    Err(_) => panic!("build.rs sets a number"),
};

/// The verifier wants the mask of `llvm.ptrmask` to have the index width.
pub const CHECKS_PTRMASK_WIDTH: bool = MAJOR >= 18;

/// The verifier wants `llvm.get.dynamic.area.offset` to have the width of a stack pointer.
pub const CHECKS_DYNAMIC_AREA_WIDTH: bool = MAJOR >= 21;

/// The verifier wants AMDGPU's allocas in space 5.
pub const CHECKS_AMDGPU_ALLOCAS: bool = MAJOR >= 21;

/// The plugin interface that `opt` expects.
pub const PLUGIN_API: u32 = if MAJOR >= 22 { 2 } else { 1 };

/// How many callbacks follow the first one in `PassPluginLibraryInfo`.
pub const LATER_PLUGIN_CALLBACKS: usize = if MAJOR >= 22 { 1 } else { 0 };

/// The verifier wants an ifunc's resolver in space 0. With typed pointers, later versions want its result there.
pub const KEEPS_RESOLVERS_IN_ZERO: bool = MAJOR == 15;

/// Pointers may have pointees, through which a struct can contain itself.
pub const MAY_HAVE_TYPED_POINTERS: bool = MAJOR <= 16;

/// `!noalias.addrspace` has a meaning.
pub const HAS_NOALIAS_ADDRSPACE: bool = MAJOR >= 20;

/// The verifier wants the types of `byval` and its kin to be smaller than 4 GiB.
pub const CHECKS_COPIED_SIZES: bool = MAJOR >= 19;

/// The largest alignment of an argument or a result that the verifier allows, where a vector could exceed it.
pub const MAX_ARGUMENT_ALIGNMENT: Option<u64> = if MAJOR <= 18 { Some(1 << 14) } else { None };

/// The analysis that tells code generation's passes which library calls there are.
pub const LIBCALL_ANALYSIS: Option<&str> = if MAJOR >= 22 { Some("libcall-lowering-info") } else { None };

/// The analysis that holds a module's collectors.
pub const COLLECTOR_ANALYSIS: Option<&str> = if MAJOR >= 18 { Some("collector-metadata") } else { None };

/// NVPTX's back end takes a kernel's group size from an attribute, and not from `!nvvm.annotations`.
pub const NVPTX_READS_ATTRIBUTES: bool = MAJOR >= 21;

/// The data layout may say that null is all ones.
pub const MAY_HAVE_OTHER_NULL: bool = MAJOR >= 23;

/// The verifier wants a variable to be smaller than its address space.
pub const CHECKS_VARIABLE_SIZES: bool = MAJOR >= 23;
