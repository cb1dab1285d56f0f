//! One row for each target. Space 0 and Julia's spaces are `PLAIN` unless the row lists them.

use super::abi::Abi;
use super::kernels::{AMDGPU_KERNEL, C_CONVENTION, PTX_KERNEL, SPIR_FUNCTION, SPIR_KERNEL};
use std::ops::RangeInclusive;

/// What an address space is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Points into any memory.
    Generic,
    Private,
    Global,
    Constant,
    /// Shared by a work group.
    Local,
    /// x86's `gs`, `fs` and `ss`.
    Segment,
    /// WebAssembly's globals.
    Variables,
    /// One of Vulkan's own storage classes, which is plain memory and apart from all others.
    StorageClass,
    /// A kind of memory that only this GPU has.
    Special,
    Unknown,
}

impl Role {
    /// Whether no other memory has it as a part. Constant memory may be a view of global memory.
    pub fn is_whole_memory(self) -> bool {
        matches!(self, Self::Global | Self::Local | Self::Private | Self::Generic)
    }

    /// What a pointer in such a space points into, for a message.
    pub fn memory(self) -> &'static str {
        match self {
            Self::Generic => "any memory",
            Self::Private => "a work item's private memory",
            Self::Global => "global memory",
            Self::Constant => "constant memory",
            Self::Local => "a work group's local memory",
            Self::StorageClass => "a storage class of Vulkan",
            Self::Segment | Self::Variables | Self::Special => "a special memory",
            Self::Unknown => "no known memory",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Space {
    pub role: Role,
    /// If so, the source language's null is some other number there, or there is none.
    pub zero_may_be_object: bool,
    /// Whether that number is known to be all ones, which is not aligned.
    pub null_is_all_ones: bool,
    /// Whether a cast to the generic space just adds where the memory starts, even to null.
    pub cast_loses_null: bool,
}

pub struct Row {
    /// The first word of the triple. With a `*`, a variant or a version may follow.
    architectures: &'static [&'static str],
    /// What one of its other words starts with, if the row is for these systems alone.
    systems: &'static [&'static str],
    pub spaces: &'static [(RangeInclusive<u32>, Space)],
    pub other_spaces: Space,
    /// Whether the back end takes the kind of memory from the number of its space.
    pub relies_on_roles: bool,
    /// Whether a pointer is a path of indices into a variable, and has no address that bytes could be added to.
    pub has_logical_pointers: bool,
    /// Whether a generic pointer into global memory has the bits of the global one.
    pub global_keeps_bits: bool,
    /// Whether the device itself has generic pointers, which its intrinsics then take.
    pub has_real_generic: bool,
    /// The space to which its compiler casts a generic pointer for an intrinsic, though that does not point there.
    pub generic_in_disguise: Option<u32>,
    /// Why `retarget` cannot start or end here, though the spaces are known.
    pub retarget_obstacle: Option<&'static str>,
    /// Of x86 and Arm only some triples have a better one than `Other`; see `Target::abi`.
    pub abi: Abi,
    pub pointer_passing: PointerPassing,
    pub required_alloca_space: Option<u32>,
    /// Whether a `byval` copy must not be in global, constant or local memory.
    pub keeps_byval_private: bool,
    /// The space of each of `LANGUAGE_ROLES`.
    pub language_spaces: Option<[u32; 5]>,
    /// Whether the language's null is written `null` in every space, and the device's compiler gives it its bits.
    pub writes_plain_null: bool,
    /// The memories in which the back end has volatile accesses, and atomic ones.
    pub volatile_in: &'static [Role],
    pub atomic_in: &'static [Role],
    /// Whether the back end deletes a long `memmove` whose pointers are in two spaces, as NVPTX's does up to LLVM 22.
    pub loses_mixed_moves: bool,
    pub kernel_convention: u32,
    pub function_convention: u32,
    /// Whether a kernel takes a struct `byref` in constant memory, and not `byval`.
    pub takes_structs_by_reference: bool,
    pub runtime: Runtime,
    /// The intrinsics that say whether a generic pointer points into a memory.
    pub space_tests: &'static [(Role, &'static str)],
    /// Whether the back end knows `hidden` and `protected`. SPIR-V's would not import a hidden declaration.
    pub has_visibility: bool,
    pub casts_constant_to_generic: bool,
    pub handles: Handles,
    /// From which version of clang on debug info has which numbers, the newest first.
    pub debug_numbers: &'static [(u32, &'static [(Role, u32)])],
    /// The first version of clang that leaves the generic space 0 out of OpenCL's mangled names.
    pub leaves_out_zero_from: u32,
    /// What the names of its own functions, function attributes and named metadata start with, or are.
    pub own_functions: &'static [&'static str],
    pub own_attributes: &'static [&'static str],
    pub own_metadata: &'static [&'static str],
    /// The functions that the back end replaces, after it has read the string that they are given.
    pub reads_arguments_of: &'static [&'static str],
    /// Layouts by what the triple starts with, for where LLVM has no back end to ask.
    pub layouts: &'static [(&'static str, &'static str)],
}

/// Whether an ordinary function takes and gives a pointer as it does an integer of that width.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PointerPassing {
    Unknown,
    LikeIntegers,
    /// If the pointer fills a register. A narrower one is extended, and an integer need not be.
    LikeWholeRegisters,
}

/// What loads the code that LLVM's back end makes for a GPU.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Runtime {
    /// The target is a CPU, or an input to another compiler.
    None,
    Rocm,
    Cuda,
    NvidiasOpencl,
}

/// What OpenCL's images, samplers, events and so on are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Handles {
    Unknown,
    /// `target("spirv.NAME")`.
    OwnTypes,
    /// Pointers into the memory that is listed for NAME, or else generic ones.
    Pointers(&'static [(&'static str, Role)]),
}

pub const HANDLE_NAMES: [&str; 7] = ["Image", "Sampler", "Pipe", "Event", "DeviceEvent", "Queue", "ReserveId"];

/// The kinds of memory in OpenCL and its kin.
pub const LANGUAGE_ROLES: [Role; 5] = [Role::Private, Role::Global, Role::Constant, Role::Local, Role::Generic];

/// A space whose null is address 0.
const fn with_null(role: Role) -> Space {
    Space { role, zero_may_be_object: false, null_is_all_ones: false, cast_loses_null: false }
}

/// A space whose objects may start at address 0.
const fn from_zero(role: Role) -> Space {
    Space { zero_may_be_object: true, ..with_null(role) }
}

const fn with_null_at_top(role: Role) -> Space {
    Space { null_is_all_ones: true, ..from_zero(role) }
}

/// A window into the generic addresses. PTX leaves a cast undefined for an address outside it.
const fn window(role: Role) -> Space {
    Space { cast_loses_null: true, ..from_zero(role) }
}

pub const STACK_STAND_IN: Space = with_null(Role::Private);
pub const PLAIN: Space = with_null(Role::Generic);

const UNKNOWN: Row = Row {
    architectures: &[],
    systems: &[],
    spaces: &[],
    other_spaces: from_zero(Role::Unknown),
    relies_on_roles: false,
    has_logical_pointers: false,
    global_keeps_bits: false,
    has_real_generic: false,
    generic_in_disguise: None,
    retarget_obstacle: None,
    abi: Abi::Other,
    pointer_passing: PointerPassing::Unknown,
    required_alloca_space: None,
    keeps_byval_private: false,
    language_spaces: None,
    writes_plain_null: false,
    volatile_in: &[],
    atomic_in: &[Role::Private, Role::Global, Role::Local, Role::Generic, Role::Unknown],
    loses_mixed_moves: false,
    kernel_convention: C_CONVENTION,
    function_convention: C_CONVENTION,
    takes_structs_by_reference: false,
    runtime: Runtime::None,
    space_tests: &[],
    has_visibility: true,
    casts_constant_to_generic: true,
    handles: Handles::Unknown,
    debug_numbers: &[],
    leaves_out_zero_from: 0,
    own_functions: &[],
    own_attributes: &[],
    own_metadata: &[],
    reads_arguments_of: &[],
    layouts: &[],
};

/// Every space is a name for the same memory.
const CPU: Row = Row {
    other_spaces: PLAIN,
    pointer_passing: PointerPassing::LikeWholeRegisters,
    language_spaces: Some([0; 5]),
    volatile_in: &LANGUAGE_ROLES,
    handles: Handles::Pointers(&[]),
    ..UNKNOWN
};

const GPU: Row = Row { keeps_byval_private: true, relies_on_roles: true, ..UNKNOWN };

const SPIR_32: &str = "e-p:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1";
const SPIR_64: &str = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1";

/// OpenCL's SPIR and SPIR-V. They are inputs to other compilers, which may have their own numbers for the spaces.
const SPIR: Row = Row {
    spaces: &[
        (0..=0, with_null(Role::Private)),
        (1..=1, with_null(Role::Global)),
        (2..=2, with_null(Role::Constant)),
        // It may be compiled for a device that has its first local array there.
        (3..=3, from_zero(Role::Local)),
        (4..=4, with_null(Role::Generic)),
        (5..=6, with_null(Role::Global)),
    ],
    relies_on_roles: false,
    // A host and a device share structs with generic pointers in them.
    global_keeps_bits: true,
    abi: Abi::Spir,
    language_spaces: Some([0, 1, 2, 3, 4]),
    writes_plain_null: true,
    volatile_in: &LANGUAGE_ROLES,
    kernel_convention: SPIR_KERNEL,
    function_convention: SPIR_FUNCTION,
    has_visibility: false,
    casts_constant_to_generic: false,
    handles: Handles::OwnTypes,
    debug_numbers: &[(
        0,
        &[(Role::Private, 0), (Role::Global, 1), (Role::Constant, 2), (Role::Local, 3), (Role::Generic, 4)],
    )],
    layouts: &[("spir64", SPIR_64), ("spirv64", SPIR_64), ("spirv32", SPIR_32), ("spir", SPIR_32)],
    ..GPU
};

const VULKAN: Row = Row {
    spaces: &[
        (0..=0, with_null(Role::Private)),
        (1..=1, with_null(Role::Global)),
        (2..=2, with_null(Role::Constant)),
        (3..=3, from_zero(Role::Local)),
        (4..=4, with_null(Role::Generic)),
        (7..=8, with_null(Role::StorageClass)),
        (10..=13, with_null(Role::StorageClass)),
    ],
    relies_on_roles: true,
    has_logical_pointers: true,
    retarget_obstacle: Some("is for Vulkan's shaders, which are no kernels. Use spirv64 for OpenCL's SPIR-V"),
    layouts: &[],
    ..SPIR
};

const NVPTX: Row = {
    use Role::*;
    Row {
        architectures: &["nvptx", "nvptx64"],
        spaces: &[
            (1..=1, with_null(Global)),
            (3..=3, window(Local)),
            (4..=4, window(Constant)),
            (5..=5, window(Private)),
            (6..=7, window(Special)),
            (101..=101, window(Special)),
        ],
        global_keeps_bits: true,
        has_real_generic: true,
        pointer_passing: PointerPassing::LikeIntegers,
        abi: Abi::Nvptx,
        language_spaces: Some([0, 1, 4, 3, 0]),
        volatile_in: &[Global, Local],
        atomic_in: &[Global, Local],
        loses_mixed_moves: true,
        kernel_convention: PTX_KERNEL,
        runtime: Runtime::Cuda,
        space_tests: &[
            (Global, "llvm.nvvm.isspacep.global"),
            (Local, "llvm.nvvm.isspacep.shared"),
            (Private, "llvm.nvvm.isspacep.local"),
        ],
        handles: Handles::Pointers(&[("Image", Global), ("Sampler", Constant), ("Pipe", Global)]),
        debug_numbers: &[(0, &[(Constant, 4), (Global, 5), (Local, 8)])],
        own_functions: &["vprintf", "__nvvm_reflect"],
        reads_arguments_of: &["__nvvm_reflect", "__nvvm_reflect_ocl"],
        own_attributes: &["nvvm."],
        own_metadata: &["nvvm.annotations", "nvvmir.version"],
        ..GPU
    }
};

/// The first row that fits counts, so one for some systems stands ahead of that for the others.
const ROWS: &[Row] = {
    use Role::*;
    &[
        Row {
            architectures: &["x86_64", "x86_64h", "amd64", "i386", "i486", "i586", "i686"],
            spaces: &[(256..=258, from_zero(Segment))],
            ..CPU
        },
        Row {
            architectures: &[
                "aarch64*",
                "arm*",
                "thumb*",
                "riscv*",
                "powerpc*",
                "ppc*",
                "s390x",
                "mips*",
                "loongarch*",
            ],
            ..CPU
        },
        Row {
            architectures: &["wasm32", "wasm64"],
            spaces: &[(1..=1, from_zero(Variables))],
            pointer_passing: PointerPassing::LikeIntegers,
            language_spaces: Some([0; 5]),
            ..UNKNOWN
        },
        Row {
            architectures: &["amdgcn", "amdgpu*"],
            spaces: &[
                (1..=1, with_null(Global)),
                (2..=2, with_null_at_top(Special)),
                (3..=3, with_null_at_top(Local)),
                (4..=4, with_null(Constant)),
                (5..=5, with_null_at_top(Private)),
                (6..=6, from_zero(Constant)),
                (7..=9, from_zero(Special)),
            ],
            global_keeps_bits: true,
            has_real_generic: true,
            pointer_passing: PointerPassing::LikeIntegers,
            abi: Abi::Amdgpu,
            required_alloca_space: Some(5),
            language_spaces: Some([5, 1, 4, 3, 0]),
            kernel_convention: AMDGPU_KERNEL,
            takes_structs_by_reference: true,
            runtime: Runtime::Rocm,
            space_tests: &[(Local, "llvm.amdgcn.is.shared"), (Private, "llvm.amdgcn.is.private")],
            handles: Handles::Pointers(&[
                ("Image", Constant),
                ("Sampler", Constant),
                ("Pipe", Global),
                ("DeviceEvent", Global),
                ("Queue", Global),
                ("ReserveId", Global),
            ]),
            debug_numbers: &[(22, &[(Generic, 1), (Local, 3), (Private, 5)]), (0, &[(Private, 1), (Local, 2)])],
            leaves_out_zero_from: 21,
            reads_arguments_of: &["printf"],
            own_attributes: &["amdgpu-"],
            ..GPU
        },
        Row { systems: &["nvcl"], runtime: Runtime::NvidiasOpencl, ..NVPTX },
        NVPTX,
        Row { architectures: &["spir", "spir64*", "spirv*"], systems: &["vulkan"], ..VULKAN },
        Row { architectures: &["spirv", "spirv1*"], ..VULKAN },
        // HIP's SPIR-V is translated back to AMDGPU, and already has that GPU's nulls and intrinsics.
        Row {
            architectures: &["spirv64*"],
            systems: &["amdhsa"],
            spaces: &[
                (0..=0, from_zero(Private)),
                (1..=1, with_null(Global)),
                (2..=2, with_null(Constant)),
                (3..=3, from_zero(Local)),
                (4..=4, with_null(Generic)),
            ],
            relies_on_roles: true,
            writes_plain_null: false,
            generic_in_disguise: Some(0),
            retarget_obstacle: Some("mixes the rules of SPIR-V and AMDGPU. Use amdgcn-amd-amdhsa or spirv64"),
            ..SPIR
        },
        Row { architectures: &["spir", "spir64*", "spirv32*", "spirv64*"], ..SPIR },
        // Each of their spaces means something to the back end, and none is generic.
        Row {
            architectures: &["r600", "dxil*"],
            spaces: &[(0..=0, from_zero(Private)), (1..=23, from_zero(Special))],
            ..GPU
        },
        Row {
            architectures: &["air64*"],
            spaces: &[
                (1..=1, with_null(Global)),
                (2..=2, with_null(Constant)),
                (3..=3, from_zero(Local)),
                // Apple's compiler keeps image blocks in 4, and a thread's own memory in 0.
                (4..=9, from_zero(Special)),
            ],
            relies_on_roles: true,
            global_keeps_bits: true,
            abi: Abi::None,
            language_spaces: Some([0, 1, 2, 3, 0]),
            writes_plain_null: true,
            volatile_in: &LANGUAGE_ROLES,
            own_functions: &["air."],
            own_metadata: &["air.kernel", "air.version", "air.language_version", "air.compile_options"],
            ..UNKNOWN
        },
    ]
};

#[inline(always)]
pub fn row_for(triple: &[u8]) -> &'static Row {
    let mut words = triple.split(|&letter| letter == b'-');
    let architecture = words.next().unwrap_or_default();
    let is_named = |name: &&str| match name.as_bytes() {
        [start @ .., b'*'] => architecture.starts_with(start),
        whole => architecture == whole,
    };
    let has_system = |system: &&str| words.clone().any(|word| word.starts_with(system.as_bytes()));
    let fits = |row: &&Row| {
        row.architectures.iter().any(is_named) && (row.systems.is_empty() || row.systems.iter().any(has_system))
    };
    ROWS.iter().find(fits).unwrap_or(&UNKNOWN)
}
