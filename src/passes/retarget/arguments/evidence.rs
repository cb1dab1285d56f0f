//! Tells whether a signature still shows its C types.
//!
//! For SPIR and NVPTX it always does. For CPUs and AMDGPU clang takes small structs and vectors apart, and leaves these
//! signs of that: a type that no C argument has, a missing `noundef`, or a mangled name that says something else.

use crate::llvm::{AttributeHolder, Function, Place, Type};
use crate::target::Dialect;
use crate::target::abi::Abi;
use crate::target::mangling::{MangledName, ParameterKind};

/// From this version, clang marks each argument `noundef` that is not made from a struct.
const MARKS_ARGUMENTS_FROM: u32 = 14;

/// A function, or a call of one, in the module as it was.
#[derive(Clone, Copy)]
pub struct Signature<'a, 'c> {
    /// The result and the arguments.
    pub types: &'a [Type<'c>],
    pub attributes: AttributeHolder<'c>,
    /// The function itself, or the one that makes the call.
    pub written_in: Function<'c>,
    pub name: Option<&'a MangledName>,
    pub is_cpp: bool,
}

impl Signature<'_, '_> {
    /// Whether the argument is the address of a type that an attribute names.
    fn names_its_type(self, index: usize) -> bool {
        ["byval", "byref", "sret"].iter().any(|name| self.attributes.parameter_has(index, name))
    }

    /// The index of each argument that the source has too.
    pub fn declared_arguments(self) -> impl Iterator<Item = usize> {
        (0..self.types.len() - 1).filter(move |&index| !self.attributes.parameter_has(index, "sret"))
    }
}

/// Whether a struct or a vector of the source may have become other types.
pub fn is_taken_apart(abi: Abi, dialect: Dialect, signature: Signature) -> bool {
    !matches!(abi, Abi::None | Abi::Spir | Abi::Nvptx)
        && (has_made_up_type(abi, signature)
            || lacks_noundef(dialect, signature)
            || signature.name.is_some_and(|name| contradicts_name(abi, dialect, signature, name)))
}

fn has_made_up_type(abi: Abi, signature: Signature) -> bool {
    let (result, arguments) = (signature.types[0], &signature.types[1..]);
    let is_made_up_vector = |ty: &Type| match abi {
        Abi::X86_64 => ty.is_vector() && ty.scalar().is_float() && ty.primitive_bits() <= 64,
        _ => ty.is_vector() && abi == Abi::Other,
    };
    let is_odd_integer = !result.is_vector() && result.scalar_bits().is_some_and(|bits| !bits.is_power_of_two());
    let is_whole_struct = result.is_identified_struct() && abi != Abi::Other;
    (result.is_aggregate() && !is_whole_struct)
        || is_odd_integer
        || arguments.iter().any(|ty| ty.is_aggregate())
        || signature.types.iter().any(is_made_up_vector)
}

fn lacks_noundef(dialect: Dialect, signature: Signature) -> bool {
    // The declarations that the optimizer adds have neither this attribute nor `noundef`.
    let is_from_clang = |function: Function| function.string_attribute("stack-protector-buffer-size").is_some();
    let own = signature.attributes.as_function();
    let callee = signature.attributes.as_call().and_then(|call| call.callee());
    if dialect.clang < MARKS_ARGUMENTS_FROM || !is_from_clang(callee.unwrap_or(signature.written_in)) {
        return false;
    }
    let is_unmarked = |&index: &usize| {
        let (ty, marks) = (signature.types[1 + index], signature.attributes);
        let may_be_handle = dialect.is_opencl && ty.space().is_some();
        let is_short_vector = ty.is_vector() && !ty.lanes().is_power_of_two();
        !(marks.parameter_has(index, "noundef") || signature.names_its_type(index) || may_be_handle || is_short_vector)
    };
    // The optimizer takes the mark from a parameter that is not used. One such parameter shifts no other.
    let is_unused = |index| own.is_some_and(|own| !own.is_declaration() && !own.argument(index).is_used());
    let unmarked: Vec<usize> = signature.declared_arguments().filter(is_unmarked).collect();
    // Only in C++ is a result marked too.
    let result = signature.types[0];
    let marks_result = own.is_some_and(|own| own.name_starts_with(b"_Z")) && signature.is_cpp && !dialect.is_opencl;
    unmarked.iter().any(|&index| !is_unused(index) || unmarked.contains(&(index + 1)))
        || (marks_result
            && !(result.is_void() || result.is_identified_struct())
            && !signature.attributes.has_attribute(Place::RESULT, "noundef"))
}

fn contradicts_name(abi: Abi, dialect: Dialect, signature: Signature, name: &MangledName) -> bool {
    let agrees = |(index, kind): (usize, ParameterKind)| match (kind, signature.types[1 + index]) {
        _ if signature.names_its_type(index) => true,
        (ParameterKind::Vector(lanes), ty) => ty.is_vector() && ty.lanes() == lanes,
        // It is an enum.
        (ParameterKind::Composite, ty) => {
            ty.scalar_bits().is_some() && !ty.is_vector() && signature.attributes.parameter_has(index, "noundef")
        }
        _ => true,
    };
    let is_variadic = signature.attributes.stored_type().is_some_and(Type::is_variadic);
    let counts_agree = is_variadic || signature.declared_arguments().count() == name.parameter_kinds().count();

    // A name leaves out the result. On x86-64, OpenCL's builtins give a short vector as a number.
    let result = signature.types[0];
    let may_be_vector = !result.is_vector()
        && (result.scalar_bits().is_some_and(|bits| bits <= 32) || result == result.context().double_type());
    let is_about_vectors =
        name.name.starts_with("vload") || name.parameter_kinds().any(|kind| matches!(kind, ParameterKind::Vector(_)));
    !counts_agree
        || !signature.declared_arguments().zip(name.parameter_kinds()).all(agrees)
        || (abi == Abi::X86_64 && dialect.is_opencl && may_be_vector && is_about_vectors)
}
