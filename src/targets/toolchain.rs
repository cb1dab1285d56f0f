//! What a target's back end, linker, library and runtime expect.

use super::table::{Handles, Role, Runtime};
use super::{Dialect, GroupSizeForm, Target};
use crate::llvm::{Function, WideFloat};

/// That of OpenCL's `long16`, in bytes. It is right for any buffer whose own is not stated.
pub const LARGEST_ALIGNMENT: u64 = 128;

impl Target<'_, '_> {
    /// Whether LLVM itself makes the code for this GPU.
    pub fn has_back_end_for_device(self) -> bool {
        self.row.runtime != Runtime::None
    }

    pub fn runs_under_cuda(self) -> bool {
        self.row.runtime == Runtime::Cuda
    }

    pub fn writes_ptx(self) -> bool {
        matches!(self.row.runtime, Runtime::Cuda | Runtime::NvidiasOpencl)
    }

    /// Whether a program is always a shared object, whose constructors the runtime runs.
    pub fn loads_shared_objects(self) -> bool {
        self.row.runtime == Runtime::Rocm
    }

    /// Whether the runtime gives a kernel's local buffer no more alignment than its parameter states.
    pub fn aligns_local_buffers_as_stated(self) -> bool {
        self.row.runtime == Runtime::Rocm
    }

    pub fn group_size_form(self) -> GroupSizeForm {
        match self.row.runtime {
            Runtime::None => GroupSizeForm::OfOpencl,
            Runtime::Rocm => GroupSizeForm::Flat,
            Runtime::Cuda | Runtime::NvidiasOpencl => GroupSizeForm::OfPtx,
        }
    }

    /// Whether it is CUDA's `vprintf`, which only reads its format, its values and the strings among those.
    pub fn prints_with(self, function: Function) -> bool {
        function.has_name(b"vprintf") && self.owns(function)
    }

    /// Whether it is one of the functions that CUDA's driver supplies, which keep no pointer that they are given.
    pub fn is_of_cuda_runtime(self, function: Function) -> bool {
        let names: [&[u8]; 4] = [b"malloc", b"free", b"__assertfail", b"__nvvm_reflect"];
        self.runs_under_cuda() && function.is_declaration() && names.iter().any(|name| function.has_name(name))
    }

    /// Whether it is CUDA's `malloc`, whose heap is in global memory.
    pub fn allocates_with(self, function: Function) -> bool {
        self.is_of_cuda_runtime(function) && function.has_name(b"malloc")
    }

    /// Whether the target may have no pointers that are made from integers, as Vulkan has none.
    pub fn may_be_logical(self) -> bool {
        self.row.abi == super::abi::Abi::Spir
    }

    /// Mach-O and XCOFF have none.
    pub fn has_comdats(self) -> bool {
        self.system() != "apple"
            && !self.module.triple().split(|&letter| letter == b'-').any(|word| word.starts_with(b"aix"))
    }

    pub fn has_wide_float(self, kind: WideFloat) -> bool {
        let is_one_of = |starts: &[&str]| starts.iter().any(|start| self.architecture().starts_with(start.as_bytes()));
        match kind {
            WideFloat::OfX86 => is_one_of(&["x86_64", "amd64", "i386", "i486", "i586", "i686"]),
            WideFloat::OfPowerPc => is_one_of(&["powerpc", "ppc"]),
            WideFloat::Quadruple => self.is_flat(),
        }
    }

    /// The intrinsic that says whether a generic pointer points into a memory.
    pub fn space_test(self, role: Role) -> Option<&'static str> {
        self.row.space_tests.iter().find(|&&(listed, _)| listed == role).map(|&(_, name)| name)
    }

    /// The space in which clang passes one of OpenCL's types, such as `image2d`, `sampler` or `event`.
    pub fn handle_space(self, name: &str, dialect: Dialect) -> Option<u32> {
        let Handles::Pointers(roles) = self.row.handles else { return None };
        let listed = |handle| roles.iter().find(|&&(listed, _)| listed == handle).map(|&(_, role)| role);
        self.space_for(match name {
            "sampler" => listed("Sampler")?,
            // It is in clang's default space.
            "event" if dialect.clang < self.row.leaves_out_zero_from => Role::Private,
            "event" => Role::Generic,
            _ => listed("Image").filter(|_| name.starts_with("image"))?,
        })
    }
}
