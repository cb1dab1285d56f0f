//! How a target spells the things that OpenCL and its kin have on all of them.

use super::kernels::{KERNEL_CONVENTIONS, PLAIN_CONVENTIONS, PORTABLE_CONVENTIONS};
use super::table::{HANDLE_NAMES, Handles, LANGUAGE_ROLES, Role, row_for};
use super::{STACK_STAND_IN, Target};
use crate::llvm::{Function, TargetMachine, Type, version};
use std::sync::{Mutex, PoisonError};

/// The function attributes that choose a processor, on any target.
const PROCESSOR_ATTRIBUTES: [&str; 4] = ["target-cpu", "target-features", "tune-cpu", "min-legal-vector-width"];

/// Whose habits a module's names and debug info follow.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub is_opencl: bool,
    /// The major version of the clang that made the module, or else that of this LLVM.
    pub clang: u32,
}

impl Dialect {
    /// What LLVM's own tools expect.
    pub const CURRENT: Self = Self { is_opencl: true, clang: version::MAJOR };
}

/// The layout of a triple, if LLVM or the table knows it.
pub fn layout_of(triple: &[u8]) -> Option<String> {
    let listed = || row_for(triple).layouts.iter().find(|(start, _)| triple.starts_with(start.as_bytes()));
    // Making a target machine takes longer than retargeting a small module.
    static LAST: Mutex<Option<(Vec<u8>, String)>> = Mutex::new(None);
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    if last.as_ref().is_none_or(|(known, _)| known != triple) {
        let layout =
            TargetMachine::for_triple(triple).map(|machine| String::from_utf8_lossy(&machine.data_layout()).into());
        *last = layout.map(|layout| (triple.to_vec(), layout));
    }
    last.as_ref().map(|(_, layout)| layout.clone()).or_else(|| Some(listed()?.1.into()))
}

impl<'a, 'c> Target<'a, 'c> {
    pub fn dialect(self) -> Dialect {
        let producers = self.module.metadata_named("llvm.ident").into_iter().flat_map(|named| named.nodes());
        let clang = producers.flat_map(|node| node.operands()).find_map(|text| {
            let (_, number) = str::from_utf8(text.text()).ok()?.split_once("clang version ")?;
            number.split('.').next()?.parse().ok()
        });
        // clang compiles plain C and C++ for SPIR too, and then states no version of OpenCL.
        let states_opencl = self.module.metadata_named("opencl.ocl.version").is_some();
        let is_opencl = states_opencl || (self.has_own_handles() && clang.is_none());
        Dialect { is_opencl, clang: clang.unwrap_or(version::MAJOR) }
    }

    /// The space that OpenCL's compilers use for a kind of memory.
    pub fn space_for(self, role: Role) -> Option<u32> {
        Some(self.row.language_spaces?[LANGUAGE_ROLES.iter().position(|&listed| listed == role)?])
    }

    /// Whether private memory is the stack and nothing else, so that no variable can be there.
    pub fn has_only_stack_in_private(self) -> bool {
        self.row.required_alloca_space.is_some()
    }

    /// The space for private memory alone, also on a target whose allocas are generic.
    pub fn private_space(self) -> u32 {
        let listed = self.row.spaces.iter().find(|(_, space)| space.role == Role::Private);
        listed.map_or(STACK_STAND_IN, |(numbers, _)| *numbers.start())
    }

    /// Where allocas belong. On NVPTX and Metal that is the generic space.
    pub fn alloca_space(self) -> u32 {
        self.row.required_alloca_space.unwrap_or_else(|| self.stack_space())
    }

    /// The kind of memory that a space stands for, if every target has that kind.
    pub fn language_role(self, space: u32) -> Option<Role> {
        if self.space_for(Role::Generic)? == space {
            return Some(Role::Generic);
        }
        let (_, listed) = self.row.spaces.iter().find(|(numbers, _)| numbers.contains(&space))?;
        Some(listed.role).filter(|role| LANGUAGE_ROLES.contains(role))
    }

    /// Whether all kinds of memory are in one space, as on a CPU.
    pub fn is_flat(self) -> bool {
        self.space_for(Role::Local) == self.space_for(Role::Generic)
    }

    /// The qualifier that clang gives to `space` in a mangled name. It leaves out the default one.
    pub fn mangled_space(self, space: u32, dialect: Dialect) -> String {
        let spells_zero = dialect.is_opencl && dialect.clang < self.row.leaves_out_zero_from;
        if space == 0 && !spells_zero { String::new() } else { format!("AS{space}") }
    }

    /// The qualifier of a kind of memory, where OpenCL has no number for it.
    pub fn mangled_role(self, role: Role, dialect: Dialect) -> Option<String> {
        (self.is_flat() && dialect.is_opencl).then(|| format!("CL{}", format!("{role:?}").to_ascii_lowercase()))
    }

    /// Each kind of memory that has a `dwarfAddressSpace`, with that number.
    pub fn debug_numbers(self, dialect: Dialect) -> &'static [(Role, u32)] {
        self.row.debug_numbers.iter().find(|&&(first, _)| dialect.clang >= first).map_or(&[], |&(_, numbers)| numbers)
    }

    /// Whether images, samplers and the like have types of their own.
    pub fn has_own_handles(self) -> bool {
        self.row.handles == Handles::OwnTypes
    }

    /// What this target has for a `target("spirv....")` type.
    pub fn handle_type(self, ty: Type<'c>) -> Option<Type<'c>> {
        let name = ty.extension_name().strip_prefix(b"spirv.")?;
        match self.row.handles {
            Handles::OwnTypes => Some(ty),
            Handles::Pointers(roles) if HANDLE_NAMES.iter().any(|known| known.as_bytes() == name) => {
                let role =
                    roles.iter().find(|(listed, _)| listed.as_bytes() == name).map_or(Role::Generic, |&(_, role)| role);
                Some(ty.context().pointer_type(self.space_for(role)?))
            }
            _ => None,
        }
    }

    pub fn kernel_convention(self) -> u32 {
        self.row.kernel_convention
    }

    pub fn function_convention(self) -> u32 {
        self.row.function_convention
    }

    /// What a function or a call with another target's convention gets here, unless it is a kernel.
    pub fn convention_for(self, old: u32) -> Option<u32> {
        let is_plain = PLAIN_CONVENTIONS.contains(&old) || KERNEL_CONVENTIONS.contains(&old);
        is_plain.then_some(self.row.function_convention).or(PORTABLE_CONVENTIONS.contains(&old).then_some(old))
    }

    /// Whether a local variable with an initializer of zeros starts undefined all the same.
    pub fn ignores_zeros_in_local_memory(self) -> bool {
        self.architecture().starts_with(b"nvptx")
    }

    pub fn has_visibility(self) -> bool {
        self.row.has_visibility
    }

    pub fn takes_structs_by_reference(self) -> bool {
        self.row.takes_structs_by_reference
    }

    /// Whether only this target's compiler can give the function a meaning, though LLVM has no such intrinsic.
    pub fn owns(self, function: Function) -> bool {
        function.is_declaration()
            && self.row.own_functions.iter().any(|start| function.name_starts_with(start.as_bytes()))
    }

    /// Whether the target or the OpenCL runtime provides the function, so that no pass can change its other side.
    pub fn provides(self, function: Function) -> bool {
        let of_runtime = ["__read_pipe_", "__write_pipe_", "__enqueue_kernel_", "__get_kernel_"];
        self.owns(function)
            || self.is_of_cuda_runtime(function)
            || (function.is_declaration() && of_runtime.iter().any(|start| function.name_starts_with(start.as_bytes())))
    }

    /// The functions whose calls the back end has to understand.
    pub fn functions_read_by_back_end(self) -> impl Iterator<Item = Function<'c>> {
        self.row
            .reads_arguments_of
            .iter()
            .filter_map(move |name| self.module.global_named(name.as_bytes())?.as_function())
    }

    /// Whether an intrinsic of one architecture is of this one.
    pub fn has_intrinsic(self, intrinsic: Function) -> bool {
        intrinsic.name_starts_with(&[b"llvm.", self.module.intrinsic_prefix(), b"."].concat())
    }

    /// What the keys of the function attributes that mean something here alone start with.
    pub fn own_attributes(self) -> impl Iterator<Item = &'static str> {
        PROCESSOR_ATTRIBUTES.into_iter().chain(self.row.own_attributes.iter().copied())
    }

    pub fn own_metadata(self) -> &'static [&'static str] {
        self.row.own_metadata
    }

    /// A word for the family of operating systems, as far as they differ in how C passes arguments.
    pub fn system(self) -> &'static str {
        let triple = String::from_utf8_lossy(self.module.triple());
        let has = |words: &[&str]| words.iter().any(|word| triple.contains(word));
        if has(&["windows", "win32", "mingw", "cygwin", "uefi"]) {
            "windows"
        } else if has(&["apple"]) {
            "apple"
        } else {
            "unix"
        }
    }

    /// Whether the generic space covers constant memory too.
    pub fn casts_constant_to_generic(self) -> bool {
        self.row.casts_constant_to_generic
    }

    /// The first word of the triple.
    pub fn architecture(self) -> &'a [u8] {
        self.module.triple().split(|&letter| letter == b'-').next().unwrap_or_default()
    }
}
