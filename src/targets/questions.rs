//! The calls that ask which space a generic pointer points into.

use super::mangling::spelled_spaces;
use super::{Generic, Role, kernels};
use crate::llvm::{Call, Function, Opcode};
use rustc_hash::FxHashMap;

/// Null is in no space, so every question gives it zero, false or null.
#[derive(Clone, Copy)]
pub enum Question {
    /// Gives the pointer in this space if it points there, as `to_local` does.
    Conversion(u32),
    IsIn(u32),
    /// Gives the flag of a fence for the pointer's memory.
    Fence {
        global: u16,
        local: u16,
    },
}

/// The result for a pointer that is not null.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reply {
    Pointer,
    /// Zero also stands for false and for null.
    Number(u16),
}

/// NVPTX's spaces for the stack, and for the local memory of a whole cluster, which holds that of the own group.
const STACK: u32 = 5;
const CLUSTER: u32 = 7;

/// Those that a module declares.
pub struct Questions<'a, 'c> {
    generic: Generic<'a, 'c>,
    declared: FxHashMap<Function<'c>, Question>,
    /// A kernel's `byval` parameter looks like the stack, but NVPTX may leave it among the parameters.
    knows_the_stack: bool,
}

impl<'a, 'c> Questions<'a, 'c> {
    /// Without `builtins`, only intrinsics count.
    pub fn new(generic: Generic<'a, 'c>, builtins: bool) -> Self {
        let (module, is_opencl) = (generic.target.module(), builtins && generic.target.dialect().is_opencl);
        let candidates = module.functions().filter(|function| {
            let pointer = function.value_type().subtypes().get(1).and_then(|first| first.space());
            function.is_declaration() && pointer == Some(generic.space) && (builtins || function.is_reserved())
        });
        let declared: FxHashMap<_, _> =
            candidates.filter_map(|function| Some((function, question_of(generic, function, is_opencl)?))).collect();
        let takes_copy = |kernel: Function| {
            (0..kernel.arguments().count()).any(|index| kernel.attributes().parameter_has(index, "byval"))
        };
        let knows_the_stack = declared.is_empty() || !kernels(module).into_iter().any(takes_copy);
        Self { generic, declared, knows_the_stack }
    }

    /// It is about the first argument.
    pub fn asked_by(&self, call: Call<'c>) -> Option<Question> {
        let is_plain = call.opcode() == Opcode::Call && !call.is_musttail();
        self.declared.get(&call.direct_callee().filter(|_| is_plain)?).copied()
    }

    /// Gives `None` if `space` does not settle it.
    pub fn reply(&self, question: Question, space: u32) -> Option<Reply> {
        let (generic, yes, no) = (self.generic, Some(Reply::Number(1)), Some(Reply::Number(0)));
        let role = if space == generic.space { Role::Private } else { generic.target.role(space) };
        let may_be_parameter = role == Role::Private && generic.holds_stack() && !self.knows_the_stack;
        match (question, role) {
            (Question::Conversion(wanted), _) if space == wanted => Some(Reply::Pointer),
            (Question::Conversion(wanted), _) => no.filter(|_| generic.keeps_apart(space, wanted)),
            (Question::Fence { global, .. }, Role::Global) => Some(Reply::Number(global)),
            (Question::Fence { local, .. }, Role::Local) => Some(Reply::Number(local)),
            (Question::Fence { .. }, _) => no.filter(|_| role == Role::Private && !generic.target.is_flat()),
            (Question::IsIn(1 | STACK), _) if may_be_parameter => None,
            (Question::IsIn(asked), _) if asked == space => yes,
            (Question::IsIn(STACK), Role::Private) | (Question::IsIn(CLUSTER), Role::Local) => yes,
            (Question::IsIn(_), Role::Private | Role::Local | Role::Global | Role::Constant) => no,
            (Question::IsIn(asked), _) => no.filter(|_| space == CLUSTER && generic.target.role(asked) != Role::Local),
        }
    }
}

/// One of the questions that OpenCL's and SPIR-V's libraries answer.
#[derive(Clone, Copy)]
pub enum AskedOfLibrary {
    /// With the memory, if the name tells it.
    Conversion(Option<Role>),
    Fence {
        global: u16,
        local: u16,
    },
}

impl AskedOfLibrary {
    pub fn by(function: Function, is_opencl: bool) -> Option<Self> {
        let (symbol, types) = (function.name(), function.value_type().subtypes());
        let name = source_name(&symbol).filter(|_| function.is_declaration() && types.len() > 1)?;
        // A C++ program may have its own functions of these names.
        let takes_void_pointer = symbol.starts_with(b"_Z") && symbol.ends_with(b"v") && types.len() == 2;
        let is_overload = takes_void_pointer && (is_opencl || spelled_spaces(&symbol).next().is_some());
        let of_spirv =
            name.strip_prefix("__spirv_GenericCastToPtr").map(|rest| rest.rsplit("_To").next().unwrap_or(rest));
        let memory = name.strip_prefix("__to_").or(name.strip_prefix("to_").filter(|_| is_overload)).or(of_spirv);
        let asked = match (name, memory) {
            (_, Some("global" | "Global")) => Self::Conversion(Some(Role::Global)),
            (_, Some("local" | "Local")) => Self::Conversion(Some(Role::Local)),
            (_, Some("private" | "Private")) => Self::Conversion(Some(Role::Private)),
            ("get_fence", _) if is_overload => Self::Fence { global: 2, local: 1 },
            ("__spirv_GenericPtrMemSemantics", _) => Self::Fence { global: 0x200, local: 0x100 },
            _ => of_spirv.map(|_| Self::Conversion(None))?,
        };
        let fits = match asked {
            Self::Conversion(_) => types[0].space().is_some(),
            Self::Fence { .. } => types[0].scalar_bits() == Some(32) && !types[0].is_vector(),
        };
        fits.then_some(asked)
    }
}

fn question_of(generic: Generic, function: Function, is_opencl: bool) -> Option<Question> {
    let (signature, name) = (function.value_type(), function.name());
    let result = signature.subtypes()[0];
    let conversion = || result.space().filter(|&space| space != generic.space).map(Question::Conversion);
    let is_in = |space| generic.target.has_intrinsic(function).then_some(Question::IsIn(space));
    match function.intrinsic().map_or_else(|| source_name(&name), |intrinsic| Some(intrinsic.base_name()))? {
        "llvm.nvvm.isspacep.global" => is_in(1),
        "llvm.nvvm.isspacep.shared" | "llvm.amdgcn.is.shared" => is_in(3),
        "llvm.nvvm.isspacep.const" => is_in(4),
        "llvm.nvvm.isspacep.local" | "llvm.amdgcn.is.private" => is_in(STACK),
        "llvm.nvvm.isspacep.shared.cluster" => is_in(CLUSTER),
        "llvm.spv.generic.cast.to.ptr.explicit" => conversion(),
        _ => match AskedOfLibrary::by(function, is_opencl)? {
            AskedOfLibrary::Conversion(_) => conversion(),
            AskedOfLibrary::Fence { global, local } => Some(Question::Fence { global, local }),
        },
    }
}

/// The name of a free function without its mangling.
pub fn source_name(symbol: &[u8]) -> Option<&str> {
    let symbol = str::from_utf8(symbol).ok()?;
    let Some(mangled) = symbol.strip_prefix("_Z") else { return Some(symbol) };
    let (length, rest) = mangled.split_at(mangled.find(|letter: char| !letter.is_ascii_digit())?);
    rest.get(..length.parse().ok()?)
}
