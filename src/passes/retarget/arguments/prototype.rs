//! Reads the C types of a signature, and pairs the old form of each with its new one.

use super::evidence::{Judge, Producers, Signature};
use super::statements::{DebugTypes, Statement, Statements};
use super::transfer::{Form, indirection};
use crate::graph::post_order;
use crate::llvm::{AttributeKind, Call, Function, Module, Opcode, Place, Type, Value};
use crate::passes::retarget::route::Route;
use crate::rewrite::TypeMap;
use crate::targets::abi::{Abi, CType, Classifier, Extension, Filler, Indirection, NamedParameters, Passing, Unknown};
use crate::targets::abi::{library, may_have_filler, members_of};
use crate::targets::mangling::ParameterKind;
use rustc_hash::FxHashSet;
use std::cmp::Ordering;
use std::rc::Rc;

/// A larger struct is not converted member by member.
const LARGEST_CONVERTED: u64 = 4096;

/// One argument or result, in the new target's types. The two differ in `ty` only where this module's structs hold a
/// generic pointer, and clang's a narrower one.
pub struct Change<'c> {
    pub old: Form<'c>,
    pub new: Form<'c>,
    /// The old argument that holds it, unless it is a result that is returned.
    pub index: Option<usize>,
}

pub struct Prototype<'c> {
    pub result: Change<'c>,
    pub arguments: Vec<Change<'c>>,
    /// How many of the `arguments` come before any `...`.
    pub named: usize,
}

/// `None` says that nothing changes, and an error why the new form cannot be known.
type Reading<'c> = Result<Option<Rc<Prototype<'c>>>, String>;

pub struct Reader<'a, 'm, 'c> {
    route: &'a Route<'a, 'c>,
    judge: Judge,
    /// The functions with a variable that is a struct without members, of which a signature would show nothing.
    with_empty_structs: FxHashSet<Function<'c>>,
    debug_types: DebugTypes<'c>,
    /// Whether either target fills the register of an `i32`.
    extends_words: bool,
    /// What the structs of this language may hide.
    filler: Filler,
    types: &'a mut TypeMap<'m, 'c>,
    /// The types that the new target's clang has.
    native_types: TypeMap<'a, 'c>,
}

impl<'a, 'm, 'c> Reader<'a, 'm, 'c> {
    pub fn new(module: &Module<'c>, route: &'a Route<'a, 'c>, types: &'a mut TypeMap<'m, 'c>) -> Self {
        // OpenCL C mangles the names of overloads, but has no members and no templates.
        let (producers, is_opencl) = (Producers::of(module), route.dialect.is_opencl);
        let is_cpp = |function: Function| function.name_starts_with(if is_opencl { b"_ZN" } else { b"_Z" });
        let has_cpp = module.metadata_named("opencl.cxx.version").is_some() || module.functions().any(is_cpp);
        let is_empty_struct = |ty: Type| ty.is_identified_struct() && module.size_of(ty) == Some(0);
        let allocas = module.instructions().filter(|alloca| alloca.opcode() == Opcode::Alloca);
        let empty = allocas.filter(|alloca| alloca.stored_type().is_some_and(is_empty_struct));
        let with_empty_structs = empty.map(|alloca| alloca.function()).collect();
        Self {
            route,
            judge: Judge { old: route.old.abi(), new: route.new.abi(), dialect: route.dialect, producers, has_cpp },
            with_empty_structs,
            debug_types: DebugTypes::default(),
            extends_words: [route.old, route.new].iter().any(|target| target.extension(32) != Extension::None),
            filler: Filler { padding: 0, has_classes: has_cpp, has_bit_fields: producers.has_clang && !is_opencl },
            types,
            native_types: TypeMap::new(&route.spaces),
        }
    }

    pub fn of_function(&mut self, function: Function<'c>) -> Reading<'c> {
        let (types, attributes) = (function.value_type().subtypes(), function.attributes());
        self.read(Signature { types, attributes, function: Some(function) }, !function.is_declaration())
    }

    pub fn of_call(&mut self, call: Call<'c>) -> Reading<'c> {
        let (types, attributes) = (&types_of_call(call), call.attributes());
        self.read(Signature { types, attributes, function: call.direct_callee() }, false)
    }

    /// Whether these types are passed as they are on both targets.
    pub fn is_plain(&self, types: &[Type<'c>]) -> bool {
        types.iter().all(|&ty| match ty.primitive_bits() {
            _ if ty.is_vector() || ty.is_aggregate() => false,
            32 => ty.is_float() || !self.extends_words,
            bits => bits == 0 || bits == 64,
        })
    }

    fn statements_of(&mut self, function: Function<'c>) -> Option<Statements> {
        let named = || NamedParameters::of(&function.name(), self.judge.dialect.is_opencl).map(Statements::from);
        self.debug_types.of(function).or_else(named)
    }

    fn read(&mut self, signature: Signature<'_, 'c>, is_definition: bool) -> Reading<'c> {
        let statements = signature.function.and_then(|function| self.statements_of(function));
        let name = signature.function.map(|function| function.name()).unwrap_or_default();
        if statements.as_ref().is_some_and(Statements::has_long_double)
            || (!is_definition && str::from_utf8(&name).is_ok_and(library::is_for_long_double))
        {
            return Err("it has a `long double`, which each target defines in its own way".into());
        }
        let is_beside_empty_struct = signature.surroundings().any(|own| self.with_empty_structs.contains(&own));
        let stated = self.judge.prove(signature, statements, is_beside_empty_struct)?;
        let has_pointees = signature.attributes.list().is_some_and(|list| !list.type_attributes().is_empty());
        if self.is_plain(signature.types) && !has_pointees {
            return Ok(None);
        }

        let mut classifier = Classifier::new(self.route.new, self.route.dialect, !is_definition);
        let sret = (0..signature.types.len() - 1).find(|&index| signature.attributes.parameter_has(index, "sret"));
        let result = self
            .read_one(signature, sret, stated[0], is_definition, &mut |value| classifier.result(value))
            .and_then(|result| self.check_class(result, stated[0]))
            .map_err(|problem| format!("its result {problem}"))?;

        let declared = signature.named_count();
        let mut arguments = Vec::new();
        for index in signature.declared_arguments() {
            let classify = &mut |value| classifier.argument(value, index >= declared);
            let change = self
                .read_one(signature, Some(index), stated[1 + index], !is_definition, classify)
                .and_then(|change| self.check_class(change, stated[1 + index]));
            arguments.push(change.map_err(|problem| format!("its argument {index} {problem}"))?);
        }
        let changes = sret > Some(0) || arguments.iter().chain([&result]).any(|change| change.old != change.new);
        let named = declared - usize::from(sret.is_some());
        Ok(changes.then(|| Rc::new(Prototype { result, arguments, named })))
    }

    /// C++ passes a class that has a destructor or a copy constructor by its address, however small it is.
    fn check_class(&self, change: Change<'c>, statement: Option<Statement>) -> Result<Change<'c>, Unknown> {
        let is_in_doubt = match (indirection(&change.old), indirection(&change.new)) {
            (Some(Indirection::Sret), new) => new.is_none(),
            // NVPTX has `byval` for those too.
            (Some(Indirection::Byval), new) => self.judge.old == Abi::Nvptx && new != Some(Indirection::Plain),
            _ => false,
        };
        if self.judge.has_cpp && is_in_doubt && !statement.is_some_and(|statement| statement.is_trivial) {
            return Err("may be a class with a destructor or a copy constructor, which has to stay in memory");
        }
        Ok(change)
    }

    /// Reads the argument at `index`, or else the returned value. `is_given` says that this module hands it to another.
    fn read_one(
        &mut self,
        signature: Signature<'_, 'c>,
        index: Option<usize>,
        statement: Option<Statement>,
        is_given: bool,
        classify: &mut dyn FnMut(CType<'c>) -> Result<Passing<'c>, Unknown>,
    ) -> Result<Change<'c>, Unknown> {
        let (place, passed) =
            (index.map_or(Place::RESULT, Place::parameter), signature.types[index.map_or(0, |n| n + 1)]);
        let (before, after, list) = (self.route.old.module(), self.route.new.module(), signature.attributes.list());
        let pointee = [Indirection::Byval, Indirection::Byref, Indirection::Sret].into_iter().find_map(|kind| {
            let (wanted, all) = (AttributeKind::named(kind.attribute()?), list?.type_attributes());
            all.into_iter().find(|found| found.place == place && found.kind == wanted).map(|found| (kind, found.ty))
        });
        let source = pointee.map_or(passed, |(_, ty)| ty);
        let stated = list.filter(|_| pointee.is_some()).and_then(|list| list.alignment(place));

        let old_extension = ["signext", "zeroext"].into_iter().find(|name| signature.attributes.has(place, name));
        let (ty, passed) = (self.types.get(source), self.types.get(passed));
        let unchanged = || {
            let form = Form { ty: passed, passing: Passing::as_one(passed), extension: old_extension };
            Ok(Change { old: form.clone(), new: form, index })
        };
        let passing = match (pointee, passed.space()) {
            (Some((kind, _)), Some(space)) if [self.route.generic, self.route.new.alloca_space()].contains(&space) => {
                Passing::Indirect { kind, space, alignment: stated.unwrap_or_else(|| before.alignment_of(source)) }
            }
            (Some((Indirection::Sret, _)), _) => return Err("goes to memory that is not the stack"),
            // C has no copy outside the stack, so no C library takes one.
            (Some(_), _) => return unchanged(),
            _ => Passing::as_one(ty),
        };
        let old = Form { ty, passing, extension: old_extension };

        let parts = post_order([source], Type::parts);
        let native = self.native_type(source, &parts)?;
        let is_foreign = |part: &Type| {
            let bits = part.scalar().primitive_bits();
            !bits.is_multiple_of(8) || (part.is_vector() && bits == 0) || !part.extension_name().is_empty()
        };
        if source.is_aggregate() && pointee.is_none() && parts.iter().any(is_foreign) {
            // Nor has it such a type.
            return unchanged();
        }
        if source.is_aggregate() {
            self.check_members(&parts)?;
        }
        let (own_alignment, size) = (before.alignment_of(source), before.size_of(source).unwrap_or(0));
        let is_bytes_of_rustc = self.judge.producers.has_rustc && pointee.is_some() && !source.is_struct();
        if is_bytes_of_rustc && !matches!(self.judge.new, Abi::X86_64 | Abi::AArch64 { .. }) {
            return Err("is a struct of rustc's, which shows only its size");
        }
        // clang states at least the alignment of a stack slot on x86-64, and no more than 16 for a vector on AArch64.
        let is_raised = self.judge.old == Abi::X86_64
            && !is_bytes_of_rustc
            && stated == Some(8)
            && own_alignment < 8
            && pointee.is_some_and(|(kind, _)| kind == Indirection::Byval);
        let is_lowered = matches!(self.judge.old, Abi::AArch64 { .. }) && stated == Some(16) && own_alignment > 16;
        let is_asked_for = |&stated: &u64| stated != own_alignment && !is_raised && !is_lowered;
        let bits_of =
            |ty: Type<'c>| if ty.space().is_some() { 8 * before.size_of(ty).unwrap_or(0) } else { ty.primitive_bits() };
        let listed_bits = statement.and_then(|statement| statement.member_bits).filter(|_| size <= LARGEST_CONVERTED);
        let against_list = listed_bits
            .map(|bits| members_of(before, source).iter().map(|member| bits_of(member.ty)).sum::<u64>().cmp(&bits));
        let is_listed = against_list == Some(Ordering::Equal);
        // Debug info leaves out a bit-field without a name, and so does x86-64 when it chooses a register.
        let has_bit_fields =
            self.filler.has_bit_fields || (against_list == Some(Ordering::Greater) && self.judge.new == Abi::X86_64);
        let has_union = parts.iter().any(|part| part.struct_name().starts_with(b"union."));
        let may_be_realigned = (is_raised && size.is_multiple_of(8) && !is_listed) || has_union;
        if (self.judge.old, self.judge.new) == (Abi::X86_64, Abi::Nvptx) && may_be_realigned {
            return Err("may have an `aligned` or `packed` attribute, which x86-64 does not show");
        }
        // A struct that is returned in registers does not show its alignment.
        let padding = stated.unwrap_or(1 << size.trailing_zeros().min(32));
        let value = CType {
            ty: native,
            alignment: stated.filter(is_asked_for).unwrap_or_else(|| after.alignment_of(native)),
            has_union,
            filler: if is_listed { Filler::NONE } else { Filler { padding, has_bit_fields, ..self.filler } },
        };
        let has_plain_layout = || {
            stated.filter(is_asked_for).is_none() && !value.has_union && !may_have_filler(after, CType { ty, ..value })
        };
        if native != ty && !has_plain_layout() {
            return Err("has pointers of another width there, and the IR does not show how they would be laid out");
        }
        let extension = self.new_extension(ty, old_extension, statement.map(|statement| statement.kind), is_given)?;
        Ok(Change { old, new: Form { ty: native, passing: classify(value)?, extension }, index })
    }

    /// `parts` are all the types in a struct, which the new target's clang has to lay out and spell in the same way.
    fn check_members(&self, parts: &[Type<'c>]) -> Result<(), Unknown> {
        let has = |is_one: fn(Type) -> bool| parts.iter().copied().any(is_one);
        let is_packed = has(|part| part.is_struct() && part.is_packed());
        let is_from_arm = matches!(self.judge.old, Abi::AArch64 { .. });
        let is_from_cpu = is_from_arm || matches!(self.judge.old, Abi::X86_64 | Abi::Other);
        if has(|part| !part.is_vector() && !part.is_float() && part.primitive_bits() > 64) {
            Err("has a member of more than 64 bits, which each target aligns in its own way")
        } else if has(|part| part.is_aggregate() && !part.is_struct() && part.length() == 0) {
            Err("may have a flexible array, which the IR does not tell from an empty one")
        } else if is_from_arm && is_packed && has(|part| part.is_vector() && part.primitive_bits() > 128) {
            Err("has a vector of more than 16 bytes, around which only AArch64 lays out a struct in this way")
        } else if is_from_cpu && is_packed && matches!(self.judge.new, Abi::Amdgpu | Abi::Nvptx) {
            // For a CPU, clang joins bit-fields into an integer that is not aligned.
            Err("is a packed struct, which may have other fields or another alignment there")
        } else {
            Ok(())
        }
    }

    fn native_type(&mut self, source: Type<'c>, parts: &[Type<'c>]) -> Result<Type<'c>, Unknown> {
        let is_held = |&part: &Type<'c>| {
            let new = self.types.get(part);
            self.types.held(new) != new
        };
        if !source.is_aggregate() || !parts.iter().any(is_held) {
            Ok(self.types.get(source))
        } else if self.route.old.module().size_of(source) > Some(LARGEST_CONVERTED) {
            Err("is a large struct with pointers that have another width there")
        } else {
            let handles = parts.iter().filter(|part| !part.extension_name().is_empty());
            handles.for_each(|&handle| self.native_types.replace(handle, self.types.get(handle)));
            Ok(self.native_types.get(source))
        }
    }

    fn new_extension(
        &self,
        ty: Type<'c>,
        old: Option<&'static str>,
        kind: Option<ParameterKind>,
        is_given: bool,
    ) -> Result<Option<&'static str>, Unknown> {
        let Some(bits) = ty.scalar_bits().filter(|_| !ty.is_vector()) else { return Ok(None) };
        match (self.route.new.extension(bits), kind) {
            (Extension::None, _) => Ok(None),
            (Extension::AlwaysSigned, _) => Ok(Some("signext")),
            // rustc does not extend every result that clang does.
            _ if self.route.old.extension(bits) == Extension::BySign
                && (old.is_some() || !self.judge.producers.has_rustc) =>
            {
                Ok(old)
            }
            (_, Some(ParameterKind::Signed)) => Ok(Some("signext")),
            (_, Some(ParameterKind::Unsigned)) => Ok(Some("zeroext")),
            _ if bits == 1 => Ok(Some("zeroext")),
            _ if is_given => Err("has to be extended there, and the IR does not show whether it has a sign"),
            // We need not rely on the other side's extension.
            _ => Ok(None),
        }
    }
}

/// The types of the result and the arguments, variadic ones included.
fn types_of_call(call: Call<'_>) -> Vec<Type<'_>> {
    [call.value()].into_iter().chain(call.arguments()).map(Value::ty).collect()
}
