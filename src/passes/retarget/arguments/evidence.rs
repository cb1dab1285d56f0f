//! Tells whether a signature still shows its C types.
//!
//! For SPIR it always does. For CPUs and AMDGPU clang takes small structs and vectors apart, and leaves these signs of
//! that: a type that no C argument has, a missing `noundef`, a mangled name that says something else, or code that puts
//! the bits of a result together.

use crate::analysis::direct_calls;
use crate::analysis::underlying_object;
use crate::graph::post_order;
use crate::llvm::{Attributes, Function, Opcode, Place, Type, Use, Value};
use crate::targets::Dialect;
use crate::targets::abi::Abi;
use crate::targets::mangling::{MangledName, ParameterKind};

/// From this version, clang marks each argument `noundef` that is not made from a struct.
const MARKS_ARGUMENTS_FROM: u32 = 14;

/// From this version, clang marks the address of an argument's copy `dead_on_return`.
const MARKS_COPIES_FROM: u32 = 22;

/// A function, or a call of one, in the module as it was.
#[derive(Clone, Copy)]
pub struct Signature<'a, 'c> {
    /// The result and the arguments.
    pub types: &'a [Type<'c>],
    pub attributes: Attributes<'c>,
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

    /// The declarations that the optimizer adds lack this attribute, and `noundef` too.
    fn is_from_clang(self) -> bool {
        let callee = self.attributes.as_call().and_then(|call| call.callee());
        callee.unwrap_or(self.written_in).string_attribute("stack-protector-buffer-size").is_some()
    }

    /// The index of each argument that the source has too.
    pub fn declared_arguments(self) -> impl Iterator<Item = usize> {
        (0..self.types.len() - 1).filter(move |&index| !self.attributes.parameter_has(index, "sret"))
    }
}

/// Whether a struct or a vector of the source may have become other types.
pub fn is_taken_apart([old, new]: [Abi; 2], dialect: Dialect, signature: Signature) -> bool {
    // A name that agrees settles the arguments.
    let arguments_agree = signature.name.map(|name| agrees_with_name([old, new], signature, name));
    match old {
        Abi::None | Abi::Nvptx => false,
        Abi::Spir => new == Abi::Nvptx && arguments_agree == Some(false),
        _ => {
            has_made_up_type(old, signature)
                || !arguments_agree.unwrap_or_else(|| !has_unmarked_argument(old, dialect, signature))
                || may_return_pieces([old, new], dialect, signature)
        }
    }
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

fn agrees_with_name([old, new]: [Abi; 2], signature: Signature, name: &MangledName) -> bool {
    let agrees = |(index, kind): (usize, ParameterKind)| match (kind, signature.types[1 + index]) {
        _ if signature.names_its_type(index) => true,
        (ParameterKind::Vector(lanes), ty) => ty.is_vector() && ty.lanes() == lanes,
        // An enum, or the address of a class that must not be copied. AArch64 passes any large struct in that way, and
        // NVPTX none.
        (ParameterKind::Composite, ty) => {
            let is_class =
                ty.space().is_some() && !matches!(old, Abi::AArch64 { .. } | Abi::Other) && new != Abi::Nvptx;
            let is_enum = ty.scalar_bits().is_some() && !ty.is_vector();
            (is_class || is_enum) && (old == Abi::Spir || signature.attributes.parameter_has(index, "noundef"))
        }
        _ => true,
    };
    let is_variadic = signature.attributes.stored_type().is_some_and(Type::is_variadic);
    (is_variadic || signature.declared_arguments().count() == name.parameter_kinds().count())
        && signature.declared_arguments().zip(name.parameter_kinds()).all(agrees)
}

fn has_unmarked_argument(old: Abi, dialect: Dialect, signature: Signature) -> bool {
    if dialect.clang < MARKS_ARGUMENTS_FROM || !signature.is_from_clang() {
        return false;
    }
    let (marks, type_at) = (signature.attributes, |index: usize| signature.types[1 + index]);
    let mut arguments = signature.declared_arguments().filter(|&index| !signature.names_its_type(index));
    let may_be_copy = |index: usize| {
        type_at(index).space().is_some()
            && matches!(old, Abi::AArch64 { .. })
            && (dialect.clang < MARKS_COPIES_FROM || marks.parameter_has(index, "dead_on_return"))
    };
    let is_unmarked = |index: usize| {
        let may_be_handle = dialect.is_opencl && type_at(index).space().is_some();
        let is_short_vector = type_at(index).is_vector() && !type_at(index).lanes().is_power_of_two();
        !(marks.parameter_has(index, "noundef") || may_be_handle || is_short_vector)
    };
    // The optimizer takes the mark from a parameter that is not used. That matters if it may be the first of several pieces.
    let is_unused =
        |index| marks.as_function().is_some_and(|own| !own.is_declaration() && !own.argument(index).is_used());
    let may_start_pieces = |index: usize| {
        let fills_a_register = type_at(index).space().is_some() || type_at(index).primitive_bits() == 64;
        (old != Abi::X86_64 || fills_a_register) && index + 2 < signature.types.len() && is_unmarked(index + 1)
    };
    arguments.any(|index| may_be_copy(index) || (is_unmarked(index) && (!is_unused(index) || may_start_pieces(index))))
}

fn may_return_pieces([old, new]: [Abi; 2], dialect: Dialect, signature: Signature) -> bool {
    let (result, own) = (signature.types[0], signature.attributes.as_function());
    let has = |name| signature.attributes.has(Place::RESULT, name);
    if result.is_void() || result.is_identified_struct() || result.is_vector() {
        return false;
    }
    // Only in C++ is a result marked too.
    if own.is_some_and(|own| own.name_starts_with(b"_Z")) && signature.is_cpp && !dialect.is_opencl {
        return signature.is_from_clang() && !has("noundef");
    }
    // On x86-64, OpenCL's builtins give a short vector as a number.
    let may_be_vector = result.scalar_bits().is_some_and(|bits| bits <= 32) || result == result.context().double_type();
    let is_about_vectors = signature.name.is_some_and(|name| {
        name.name.starts_with("vload") || name.parameter_kinds().any(|kind| matches!(kind, ParameterKind::Vector(_)))
    });
    if old == Abi::X86_64 && dialect.is_opencl && may_be_vector && is_about_vectors {
        return true;
    }
    // Elsewhere the bytes of a result are in the same place, whatever they are.
    let sorts_by_kind = matches!(new, Abi::X86_64 | Abi::AArch64 { .. } | Abi::Other) || old == Abi::X86_64;
    sorts_by_kind && result.scalar_bits().is_some() && signature.is_from_clang() && holds_other_bits(signature)
}

/// Whether the code makes an integer result of floats or vectors, or the other way round.
fn holds_other_bits(signature: Signature) -> bool {
    use Opcode::*;
    let shifts_bits = |value: &Value| matches!(value.operation(), Some(Trunc | ZExt | Shl | LShr | Or | Phi | Select));
    let is_no_integer = |ty: Type| {
        post_order([ty], Type::parts)
            .iter()
            .any(|part| part.is_float() || part.is_vector() || part.struct_name().starts_with(b"union."))
    };
    // Without optimization, that goes through a stack slot of the true type.
    let is_slot_of_other = |address: Value| {
        let slot = Some(underlying_object(address));
        let is_at_start =
            address.as_gep().is_none_or(|gep| gep.operands().skip(1).all(|index| index.as_integer() == Some(0)));
        let held = slot.filter(|slot| is_at_start && slot.operation() == Some(Alloca)).and_then(Value::stored_type);
        let first = held.and_then(|held| std::iter::successors(Some(held), |ty| ty.parts().next()).last());
        held.is_some_and(is_no_integer) && first != Some(signature.types[0])
    };
    let (calls, exits): (Vec<Value>, Vec<Value>) = match signature.attributes.as_function() {
        Some(own) => {
            let exits = own.blocks().map(|block| block.terminator()).filter(|last| last.opcode() == Ret);
            (direct_calls(own).map(|call| call.value()).collect(), exits.map(|exit| exit.operand(0)).collect())
        }
        None => (vec![signature.attributes.value()], Vec::new()),
    };
    let sources = post_order(exits, |value: Value| value.operands().filter(move |_| shifts_bits(&value)));
    let results = post_order(calls, |value: Value| value.uses().map(Use::user).filter(shifts_bits));
    sources.into_iter().any(|source| match source.operation() {
        Some(BitCast) => true,
        Some(Load) => is_slot_of_other(source.operand(0)),
        _ => false,
    }) || results.into_iter().flat_map(Value::uses).map(Use::user).any(|user| match user.operation() {
        Some(BitCast) => true,
        Some(Store) => is_slot_of_other(user.operand(1)),
        _ => false,
    })
}
