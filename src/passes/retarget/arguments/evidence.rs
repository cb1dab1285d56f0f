//! Proves that each part of a signature has the type that it shows, or else travels as if it had.
//!
//! For CPUs and AMDGPU the compiler takes small structs apart, so `i64` may be a `long` or a pair of `int`. These can
//! tell, in this order:
//!
//! | Proof | Covers |
//! |---|---|
//! | the old target | SPIR and NVPTX keep structs whole, and AArch64 returns none as a float or a pointer |
//! | `statements` | the types in the debug info or in a mangled name |
//! | a standard | the functions of C's library, and OpenCL's builtins |
//! | marks | clang and rustc put `noundef`, `signext` and `zeroext` on no piece of a struct |
//! | `slots` | the variables of a function that was not optimized |
//! | the new target | it passes all that could be behind a value in the same way |
//!
//! Where nothing states a type, it is one that the language's standard has, unless the code shows another.

use super::slots::{fills_a_variable, is_as_written, is_reinterpreted, returned_values, returns_whole_values};
use super::statements::{Statement, Statements};
use crate::analysis::direct_calls;
use crate::graph::post_order;
use crate::llvm::{Attributes, Function, Module, Opcode, Place, Type, Value};
use crate::targets::Dialect;
use crate::targets::abi::{Abi, library};
use crate::targets::mangling::{MangledName, ParameterKind};

/// From this version, clang marks the address of an argument's copy `dead_on_return`.
const MARKS_COPIES_FROM: u32 = 22;

/// With no more arguments than this, no target runs out of registers for numbers of 64 bits.
const FEW_ARGUMENTS: usize = 8;

/// A value with more uses than this is not looked at again for each call that takes it.
const MOST_USES: u32 = 64;

/// The compilers that made a module. One that names none counts as clang's.
#[derive(Clone, Copy)]
pub struct Producers {
    pub has_clang: bool,
    pub has_rustc: bool,
    has_other: bool,
}

impl Producers {
    pub fn of(module: &Module) -> Self {
        let nodes = module.metadata_named("llvm.ident").into_iter().flat_map(|named| named.nodes());
        let names: Vec<_> =
            nodes.flat_map(|node| node.operands()).map(|name| String::from_utf8_lossy(name.text())).collect();
        let count = |word: &str| names.iter().filter(|name| name.contains(word)).count();
        let (clang, rustc) = (count("clang version "), count("rustc version "));
        Self { has_clang: clang > 0, has_rustc: rustc > 0, has_other: clang + rustc < names.len() }
    }

    fn are_all_clang(self) -> bool {
        !self.has_rustc && !self.has_other
    }
}

/// A function, or a call of one, in the module as it was.
#[derive(Clone, Copy)]
pub struct Signature<'a, 'c> {
    /// The result and the arguments.
    pub types: &'a [Type<'c>],
    pub attributes: Attributes<'c>,
    /// The function itself, or the one that is called by name.
    pub function: Option<Function<'c>>,
}

impl<'c> Signature<'_, 'c> {
    /// Whether the argument is the address of a type that an attribute names.
    fn names_its_type(self, index: usize) -> bool {
        ["byval", "byref", "sret"].iter().any(|name| self.attributes.parameter_has(index, name))
    }

    /// The index of each argument that the source has too.
    pub fn declared_arguments(self) -> impl Iterator<Item = usize> {
        (0..self.types.len() - 1).filter(move |&index| !self.attributes.parameter_has(index, "sret"))
    }

    /// How many arguments come before any `...`.
    pub fn named_count(self) -> usize {
        self.attributes.stored_type().map_or(0, |ty| ty.subtypes().len() - 1)
    }

    fn definition(self) -> Option<Function<'c>> {
        self.attributes.as_function().filter(|own| !own.is_declaration())
    }

    fn is_unused(self, index: usize) -> bool {
        self.definition().is_some_and(|own| !own.argument(index).is_used())
    }

    /// The definition, or else the functions that call it.
    pub fn surroundings(self) -> impl Iterator<Item = Function<'c>> {
        let calls = self.attributes.as_function().into_iter().flat_map(direct_calls).chain(self.attributes.as_call());
        calls.map(|call| call.function()).filter(move |_| self.definition().is_none()).chain(self.definition())
    }

    /// What stands for an argument, or else for the result, in the body and at the calls.
    fn values(self, index: Option<usize>) -> Vec<Value<'c>> {
        let calls = self.attributes.as_function().into_iter().flat_map(direct_calls).chain(self.attributes.as_call());
        let mut values: Vec<_> = calls.map(|call| index.map_or(call.value(), |n| call.operand(n as u32))).collect();
        match (self.definition(), index) {
            (Some(own), Some(index)) => values.push(own.argument(index)),
            (Some(own), None) => values.extend(returned_values(own)),
            (None, _) => {}
        }
        values.retain(|value| value.parent_function().is_some() && !value.has_more_uses_than(MOST_USES));
        values
    }
}

/// What holds for all signatures of a module.
#[derive(Clone, Copy)]
pub struct Judge {
    pub old: Abi,
    pub new: Abi,
    pub dialect: Dialect,
    pub producers: Producers,
    pub has_cpp: bool,
}

/// What is stated of the result and of each argument, in the order of `Signature::types`.
pub type Stated = Vec<Option<Statement>>;

impl Judge {
    /// An error says which part has no proof.
    pub fn prove(
        self,
        signature: Signature,
        statements: Option<Statements>,
        is_beside_empty_struct: bool,
    ) -> Result<Stated, String> {
        let doubt = |part: &str| format!("nothing proves that {part}");
        let needs_list = statements.is_some() || self.is_mangled(signature);
        let stated = statements.and_then(|statements| matched(signature, statements, self.takes_apart()));
        let is_cpp = self.is_cpp(signature);
        // Only a list of the parameters shows that an empty class has left none out.
        if stated.is_none() && self.takes_apart() && needs_list {
            return Err(doubt("each of its arguments is one of the source's, and no struct was split or left out"));
        }
        let states_all = stated.as_ref().is_some_and(|stated| stated[0].is_some()) || self.is_of_c_library(signature);
        if is_beside_empty_struct && matches!(self.new, Abi::Spir | Abi::Nvptx) && self.takes_apart() && !states_all {
            return Err(doubt("it takes and gives no empty struct, which the old target would leave out"));
        }
        let stated = stated.unwrap_or_else(|| vec![None; signature.types.len()]);
        if !self.proves_result(signature, stated[0], is_cpp) {
            return Err(doubt("its result is no struct or vector that the old target's compiler took apart"));
        }
        match signature.declared_arguments().find(|&index| !self.proves_argument(signature, index, stated[1 + index])) {
            Some(index) => Err(doubt(&format!(
                "its argument {index} is no struct or vector that the old target's compiler took apart"
            ))),
            None => Ok(stated),
        }
    }

    fn takes_apart(self) -> bool {
        !matches!(self.old, Abi::None | Abi::Spir | Abi::Nvptx)
    }

    /// rustc's names look the same, and say nothing of parameters.
    pub fn is_mangled(self, signature: Signature) -> bool {
        let is_rusts = |function: Function| self.producers.has_rustc && function.name().ends_with(b"E");
        signature.function.is_some_and(|function| function.name_starts_with(b"_Z") && !is_rusts(function))
    }

    fn is_cpp(self, signature: Signature) -> bool {
        self.has_cpp && (self.is_mangled(signature) || (signature.function.is_none() && !self.producers.has_rustc))
    }

    fn is_of_c_library(self, signature: Signature) -> bool {
        signature.function.is_some_and(|function| match str::from_utf8(&function.name()) {
            Ok("main") => true,
            Ok(name) => {
                (function.is_declaration() || function.is_available_externally()) && library::is_c_function(name)
            }
            Err(_) => false,
        })
    }

    fn opencl_builtin(self, signature: Signature) -> Option<MangledName> {
        let function = signature.function.filter(|function| self.dialect.is_opencl && function.is_declaration())?;
        MangledName::parse(&function.name(), true).filter(|name| library::is_opencl_builtin(&name.name))
    }

    /// Whether the attributes, or the type, are those of a narrow integer and of no struct that holds one.
    fn is_narrow_integer<'c>(self, signature: Signature<'_, 'c>, place: Place, ty: Type<'c>) -> bool {
        let is_extended = ["signext", "zeroext"].iter().any(|name| signature.attributes.has(place, name));
        let is_truth = ty.primitive_bits() == 1 && self.old != Abi::Amdgpu;
        // Some other CPUs extend a small struct too.
        !self.producers.has_other && ((is_extended && self.old != Abi::Other) || is_truth)
    }

    fn proves_argument(self, signature: Signature, index: usize, stated: Option<Statement>) -> bool {
        let ty = signature.types[1 + index];
        let is_marked = |index| !self.producers.has_other && signature.attributes.parameter_has(index, "noundef");
        if signature.names_its_type(index) {
            return true;
        }
        let kind = stated.map(|stated| stated.kind);
        if ty.space().is_some() && matches!(kind, Some(ParameterKind::Composite | ParameterKind::Record)) {
            return match self.old {
                Abi::None | Abi::Nvptx => true,
                // It is a class that must not be copied. NVPTX has `byval` for that, and AMDGPU an address on the stack.
                _ if self.new == Abi::Nvptx || (self.new == Abi::Amdgpu && !self.dialect.is_opencl) => false,
                Abi::Spir => true,
                // On AArch64 it may be any large struct.
                Abi::X86_64 | Abi::Amdgpu => is_marked(index) && (self.old == Abi::X86_64 || self.new != Abi::Spir),
                _ => false,
            };
        }
        if !self.takes_apart() {
            let may_be_class =
                self.old == Abi::Spir && kind.is_none() && ty.space().is_some() && self.is_mangled(signature);
            return !(may_be_class && self.new == Abi::Nvptx || ty.is_aggregate() && self.producers.has_rustc);
        }
        match kind {
            // An enum. With a piece among the arguments, the names might not be in line with them.
            Some(ParameterKind::Composite) => {
                let is_no_piece = |other| is_marked(other) || signature.is_unused(other);
                is_scalar(ty) && !ty.is_float() && is_marked(index) && signature.declared_arguments().all(is_no_piece)
            }
            Some(kind) => is_of_kind(ty, kind),
            None if self.is_narrow_integer(signature, Place::parameter(index), ty) => true,
            None if is_scalar(ty) && self.is_of_c_library(signature) => true,
            None if self.fills_a_variable(signature, index) => true,
            None if is_marked(index) => self.is_whole_if_marked(signature, index),
            None => self.is_never_read(signature, index),
        }
    }

    fn fills_a_variable(self, signature: Signature, index: usize) -> bool {
        let own = signature.definition().filter(|&own| self.producers.are_all_clang() && is_as_written(own));
        is_scalar(signature.types[1 + index]) && own.is_some_and(|own| fills_a_variable(own.argument(index)))
    }

    /// `noundef` is also on the address of a copy, and on what clang makes of a vector or of a complex number.
    fn is_whole_if_marked(self, signature: Signature, index: usize) -> bool {
        let (ty, arguments) = (signature.types[1 + index], &signature.types[1..]);
        let has = |name| signature.attributes.parameter_has(index, name);
        if ty.is_vector() {
            return self.old != Abi::Other && (self.old != Abi::X86_64 || ty.primitive_bits() > 64);
        }
        if ty.space().is_some() {
            // rustc's copies are `dereferenceable`, as its references are.
            let is_no_copy_of_rustc = !self.producers.has_rustc || !has("dereferenceable");
            let is_rustc_alone = self.producers.has_rustc && !self.producers.has_clang;
            let is_no_copy_of_clang =
                is_rustc_alone || (self.dialect.clang >= MARKS_COPIES_FROM && !has("dead_on_return"));
            return matches!(self.old, Abi::X86_64 | Abi::Amdgpu) || (is_no_copy_of_rustc && is_no_copy_of_clang);
        }
        let is_double = |index: usize| arguments.get(index) == Some(&ty.context().double_type());
        let may_be_complex = is_double(index)
            && (is_double(index + 1) || is_double(index.wrapping_sub(1)))
            && !matches!(self.old, Abi::AArch64 { .. })
            && (self.producers.has_clang || !self.producers.has_rustc);
        let passes_complex_as_two = matches!(self.new, Abi::X86_64 | Abi::AArch64 { .. } | Abi::Amdgpu)
            && self.old != Abi::Other
            && arguments.len() <= FEW_ARGUMENTS
            && signature
                .declared_arguments()
                .all(|other| is_scalar(arguments[other]) && !signature.names_its_type(other));
        is_scalar(ty)
            && (!may_be_complex || passes_complex_as_two || self.is_checked_by_linker(signature))
            && !signature.values(Some(index)).into_iter().any(is_reinterpreted)
    }

    /// The optimizer takes `noundef` from a parameter that is not used. What a caller puts after the last one that is used
    /// moves nothing.
    fn is_never_read(self, signature: Signature, index: usize) -> bool {
        let has_registers = matches!(self.new, Abi::X86_64 | Abi::AArch64 { .. } | Abi::Amdgpu);
        let is_at_end = || (index..signature.types.len() - 1).all(|later| signature.is_unused(later));
        let ty = signature.types[1 + index];
        // Whatever it is made from takes one integer register on both.
        let keeps_its_register = self.old == Abi::X86_64
            && self.new == Abi::AArch64 { is_apple: false }
            && ty.scalar_bits().is_some_and(|bits| bits <= 32);
        is_scalar(ty)
            && signature.is_unused(index)
            && (self.is_checked_by_linker(signature) || keeps_its_register || (has_registers && is_at_end()))
    }

    /// SPIR-V links a call only to a definition of the same type. So a definition whose code is right for its type cannot
    /// be called in the wrong way.
    fn is_checked_by_linker(self, signature: Signature) -> bool {
        self.new == Abi::Spir && signature.definition().is_some_and(|own| !is_as_written(own))
    }

    fn proves_result(self, signature: Signature, stated: Option<Statement>, is_cpp: bool) -> bool {
        let (ty, kind) = (signature.types[0], stated.map(|stated| stated.kind));
        if !self.takes_apart() {
            return !(ty.is_aggregate() && self.producers.has_rustc);
        }
        if ty.is_void() {
            // An empty struct is returned as nothing, except on SPIR and NVPTX.
            let has_sret = signature.declared_arguments().count() + 1 < signature.types.len();
            return has_sret || kind.is_none_or(|kind| kind == ParameterKind::Void);
        }
        if ty.is_aggregate() {
            let keeps_structs = matches!(self.old, Abi::AArch64 { .. } | Abi::Amdgpu);
            return keeps_structs && ty.is_identified_struct() && self.producers.are_all_clang();
        }
        match kind {
            Some(ParameterKind::Record) => {
                stated.is_some_and(|stated| stated.member_bits.is_some()) && self.returns_any_alike(signature, false)
            }
            Some(kind) if kind != ParameterKind::Composite => is_of_kind(ty, kind),
            _ => self.is_whole_result(signature) || self.returns_any_alike(signature, is_cpp),
        }
    }

    fn is_whole_result(self, signature: Signature) -> bool {
        let (ty, is_clang) = (signature.types[0], self.producers.are_all_clang());
        let is_never_a_struct =
            is_clang && matches!(self.old, Abi::AArch64 { .. }) && (ty.is_vector() || ty.scalar_bits().is_none());
        let has_written_body = |function: &Function| is_clang && is_as_written(*function);
        if is_never_a_struct
            || self.is_narrow_integer(signature, Place::RESULT, ty)
            || (is_scalar(ty) && self.is_of_c_library(signature))
            || (is_scalar(ty) && signature.function.filter(has_written_body).is_some_and(returns_whole_values))
        {
            return true;
        }
        let builtin = self.opencl_builtin(signature);
        let is_about_vectors = builtin.as_ref().is_none_or(|name| {
            library::makes_vectors(&name.name)
                || name.parameter_kinds().any(|kind| matches!(kind, ParameterKind::Vector(_)))
        });
        let is_made_up =
            ty.is_vector() && (self.old == Abi::Other || (self.old == Abi::X86_64 && ty.primitive_bits() <= 64));
        (builtin.is_some() || self.has_marked_result(signature))
            && !is_made_up
            && !(self.may_return_vector_as(ty) && is_about_vectors)
            && (builtin.is_some() || ty.is_vector() || !signature.values(None).into_iter().any(is_reinterpreted))
    }

    /// The optimizer marks results too, where it knows the body that will run, and in the calls that it inlines.
    fn has_marked_result(self, signature: Signature) -> bool {
        let (attributes, is_compilers) = match (signature.function, signature.attributes.as_call()) {
            (Some(function), _) => (
                function.attributes(),
                function.is_declaration() || function.is_equivalent_copy() || is_as_written(function),
            ),
            (None, call) => (signature.attributes, call.is_some_and(|call| is_as_written(call.function()))),
        };
        is_compilers && !self.producers.has_other && attributes.has(Place::RESULT, "noundef")
    }

    /// x86-64 returns a short vector as a number, and vectors are among OpenCL's own types.
    fn may_return_vector_as(self, ty: Type) -> bool {
        let is_short = is_scalar(ty) && ty.scalar_bits().is_some_and(|bits| bits <= 32);
        self.old == Abi::X86_64 && self.dialect.is_opencl && (is_short || ty == ty.context().double_type())
    }

    /// Whether the result arrives in the right place, whichever struct it may be made from.
    fn returns_any_alike(self, signature: Signature, is_cpp: bool) -> bool {
        let ty = signature.types[0];
        let is_integer = is_scalar(ty) && !ty.is_float() && ty.primitive_bits() <= 64;
        let is_alike = match (self.old, self.new) {
            // x86-64 leaves out a first register that would hold only empty classes.
            (Abi::X86_64, Abi::AArch64 { .. }) => is_integer && !(is_cpp && [0, 64].contains(&ty.primitive_bits())),
            // A packed struct of more than two bytes may go to memory on x86-64. rustc's float is a struct's only member.
            (Abi::AArch64 { .. }, Abi::X86_64) => is_scalar(ty) && (!is_integer || ty.primitive_bits() <= 16),
            (Abi::AArch64 { .. }, Abi::Amdgpu | Abi::AArch64 { .. }) => is_scalar(ty) && ty.primitive_bits() <= 64,
            // Apart from these two, it is a struct's only member.
            (Abi::Amdgpu, Abi::X86_64 | Abi::AArch64 { .. }) => {
                is_scalar(ty) && ![1, 16, 32].contains(&ty.scalar_bits().unwrap_or(0))
            }
            _ => false,
        };
        let is_one_value =
            self.is_checked_by_linker(signature) && signature.definition().is_some_and(computes_one_value);
        (is_one_value || (is_alike && !self.producers.has_other))
            && !self.may_return_vector_as(ty)
            && !signature.values(None).into_iter().any(is_reinterpreted)
    }
}

/// Puts the statements in line with the types, if there is one for each. `drops_empty` says that an empty class has none.
fn matched(signature: Signature, mut statements: Statements, drops_empty: bool) -> Option<Stated> {
    let named: Vec<usize> = signature.declared_arguments().filter(|&index| index < signature.named_count()).collect();
    if statements.may_lack_this {
        let may_vanish = |stated: &Statement| drops_empty && stated.kind == ParameterKind::Composite;
        let may_be_this = named
            .first()
            .is_some_and(|&first| signature.types[1 + first].space().is_some() && !signature.names_its_type(first));
        if may_be_this && named.len() == statements.arguments.len() + 1 {
            statements.arguments.insert(0, ParameterKind::Other.into());
        } else if may_be_this && statements.arguments.iter().any(may_vanish) {
            return None;
        }
    }
    let mut stated = vec![None; signature.types.len()];
    stated[0] = statements.result;
    named.iter().zip(&statements.arguments).for_each(|(index, &statement)| stated[1 + index] = Some(statement));
    (named.len() == statements.arguments.len()).then_some(stated)
}

/// A number or a pointer, of a width that C has.
fn is_scalar(ty: Type) -> bool {
    !ty.is_vector() && !ty.is_aggregate() && ty.scalar_bits().is_none_or(u32::is_power_of_two)
}

fn is_of_kind(ty: Type, kind: ParameterKind) -> bool {
    match kind {
        ParameterKind::Vector(lanes) => ty.is_vector() && ty.lanes() == lanes,
        ParameterKind::WideInteger => ty.primitive_bits() == 128,
        ParameterKind::Composite | ParameterKind::Record | ParameterKind::Void => false,
        _ => is_scalar(ty),
    }
}

/// Whether a result has no room for two members, or comes from arithmetic on the whole of it.
fn computes_one_value<'c>(function: Function<'c>) -> bool {
    use Opcode::*;
    let ty = function.value_type().subtypes()[0];
    let chooses = |value: &Value| matches!(value.operation(), Some(Phi | Select));
    let choices = |value: Value<'c>| value.operands().filter(move |choice| chooses(&value) && choice.ty() == ty);
    let is_arithmetic = |value: &Value| matches!(value.operation(), Some(Add | Sub | Mul | UDiv | URem | Other));
    is_scalar(ty)
        && (ty.space().is_some()
            || (ty.is_float() && ty.primitive_bits() <= 32)
            || post_order(returned_values(function), choices).iter().any(is_arithmetic))
}
