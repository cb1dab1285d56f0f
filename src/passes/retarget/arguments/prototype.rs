//! Reads the C types of a signature, and pairs the old form of each with its new one.

use super::evidence::{Signature, is_taken_apart};
use super::transfer::{Form, indirection};
use crate::graph::post_order;
use crate::llvm::Value;
use crate::llvm::{AttributeKind, Call, Function, Module, Place, Type};
use crate::passes::retarget::route::Route;
use crate::rewrite::TypeMap;
use crate::targets::abi::{Abi, CType, Classifier, Extension, Indirection, Passing, Unknown, may_have_filler};
use crate::targets::mangling::{MangledName, ParameterKind};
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
    old_abi: Abi,
    /// Whether either target fills the register of an `i32`.
    extends_words: bool,
    has_cpp: bool,
    types: &'a mut TypeMap<'m, 'c>,
    /// The types that the new target's clang has.
    native_types: TypeMap<'a, 'c>,
}

impl<'a, 'm, 'c> Reader<'a, 'm, 'c> {
    pub fn new(module: &Module<'c>, route: &'a Route<'a, 'c>, types: &'a mut TypeMap<'m, 'c>) -> Self {
        // OpenCL C mangles the names of overloads, but has no members and no templates.
        let is_cpp = |function: Function| {
            function.name_starts_with(b"_Z") && (!route.dialect.is_opencl || function.name_starts_with(b"_ZN"))
        };
        Self {
            route,
            old_abi: route.old.abi(),
            extends_words: [route.old, route.new].iter().any(|target| target.extension(32) != Extension::None),
            has_cpp: module.metadata_named("opencl.cxx.version").is_some() || module.functions().any(is_cpp),
            types,
            native_types: TypeMap::new(&route.spaces),
        }
    }

    pub fn of_function(&mut self, function: Function<'c>) -> Reading<'c> {
        let name = MangledName::parse(&function.name(), self.route.dialect.is_opencl);
        let (types, attributes) = (function.value_type().subtypes(), function.attributes());
        let signature =
            Signature { types, attributes, written_in: function, name: name.as_ref(), is_cpp: self.has_cpp };
        self.read(signature, !function.is_declaration())
    }

    pub fn of_call(&mut self, call: Call<'c>) -> Reading<'c> {
        let name =
            call.direct_callee().and_then(|callee| MangledName::parse(&callee.name(), self.route.dialect.is_opencl));
        let (types, attributes, written_in) = (&types_of_call(call), call.attributes(), call.function());
        self.read(Signature { types, attributes, written_in, name: name.as_ref(), is_cpp: self.has_cpp }, false)
    }

    /// Whether these types are passed as they are on both targets.
    pub fn is_plain(&self, types: &[Type<'c>]) -> bool {
        types.iter().all(|&ty| match ty.primitive_bits() {
            _ if ty.is_vector() || ty.is_aggregate() => false,
            32 => ty.is_float() || !self.extends_words,
            bits => bits == 0 || bits == 64,
        })
    }

    fn read(&mut self, signature: Signature<'_, 'c>, is_definition: bool) -> Reading<'c> {
        if is_taken_apart([self.old_abi, self.route.new.abi()], self.route.dialect, signature) {
            return Err("the old target's compiler may have taken a struct or a vector in it apart".into());
        }
        if signature.name.is_some_and(|name| name.parameter_kinds().any(|kind| kind == ParameterKind::LongDouble)) {
            return Err("it takes a `long double`, which each target defines in its own way".into());
        }
        let has_pointees = signature.attributes.list().is_some_and(|list| !list.type_attributes().is_empty());
        if self.is_plain(signature.types) && !has_pointees {
            return Ok(None);
        }

        let mut classifier = Classifier::new(self.route.new, self.route.dialect, !is_definition);
        let sret = (0..signature.types.len() - 1).find(|&index| signature.attributes.parameter_has(index, "sret"));
        let result = self
            .read_one(signature, sret, None, is_definition, &mut |value| classifier.result(value))
            .and_then(|result| self.check_class(result))
            .map_err(|problem| format!("its result {problem}"))?;

        let declared = signature.attributes.stored_type().map_or(0, |ty| ty.subtypes().len() - 1);
        let mut kinds = signature.name.into_iter().flat_map(MangledName::parameter_kinds);
        let mut arguments = Vec::new();
        for index in signature.declared_arguments() {
            let classify = &mut |value| classifier.argument(value, index >= declared);
            let change = self
                .read_one(signature, Some(index), kinds.next(), !is_definition, classify)
                .and_then(|change| self.check_class(change));
            arguments.push(change.map_err(|problem| format!("its argument {index} {problem}"))?);
        }
        let changes = sret > Some(0) || arguments.iter().chain([&result]).any(|change| change.old != change.new);
        let named = declared - usize::from(sret.is_some());
        Ok(changes.then(|| Rc::new(Prototype { result, arguments, named })))
    }

    /// C++ passes a class that has a destructor or a copy constructor by its address, however small it is.
    fn check_class(&self, change: Change<'c>) -> Result<Change<'c>, Unknown> {
        let is_in_doubt = match (indirection(&change.old), indirection(&change.new)) {
            (Some(Indirection::Sret), new) => new.is_none(),
            // NVPTX has `byval` for those too.
            (Some(Indirection::Byval), new) => self.old_abi == Abi::Nvptx && new != Some(Indirection::Plain),
            _ => false,
        };
        if self.has_cpp && is_in_doubt {
            return Err("may be a class with a destructor or a copy constructor, which has to stay in memory");
        }
        Ok(change)
    }

    /// Reads the argument at `index`, or else the returned value. `is_given` says that this module hands it to another.
    fn read_one(
        &mut self,
        signature: Signature<'_, 'c>,
        index: Option<usize>,
        kind: Option<ParameterKind>,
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
        if parts
            .iter()
            .any(|part| !part.is_vector() && !part.is_float() && part.primitive_bits() > 64 && *part != source)
        {
            return Err("has a member of more than 64 bits, which each target aligns in its own way");
        }
        if parts.iter().any(|part| part.is_aggregate() && !part.is_struct() && part.length() == 0) {
            return Err("may have a flexible array, which the IR does not tell from an empty one");
        }
        // x86-64 states at least the alignment of a stack slot.
        let is_asked_for =
            |&stated: &u64| stated != before.alignment_of(source) && !(self.old_abi == Abi::X86_64 && stated == 8);
        let value = CType {
            ty: native,
            alignment: stated.filter(is_asked_for).unwrap_or_else(|| after.alignment_of(native)),
            has_union: parts.iter().any(|part| part.struct_name().starts_with(b"union.")),
            is_cpp: self.has_cpp,
        };
        let has_plain_layout = || {
            stated.filter(is_asked_for).is_none() && !value.has_union && !may_have_filler(after, CType { ty, ..value })
        };
        if native != ty && !has_plain_layout() {
            return Err("has pointers of another width there, and the IR does not show how they would be laid out");
        }
        let extension = self.new_extension(ty, old_extension, kind, is_given)?;
        Ok(Change { old, new: Form { ty: native, passing: classify(value)?, extension }, index })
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
            _ if self.route.old.extension(bits) == Extension::BySign => Ok(old),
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
