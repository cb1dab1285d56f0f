//! Decides the new signature and attributes of each function and each call.

use super::Widths;
use crate::llvm::{AttributeKind, AttributeList, Function, Instruction, Module, Place, Type, ValueKind};
use crate::passes::callers::is_address_taken;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// A parameter with one of these is passed in a way that only a pointer can be.
const ABI_ATTRIBUTES: [&str; 9] =
    ["byval", "byref", "sret", "nest", "inalloca", "preallocated", "swiftself", "swiftasync", "swifterror"];

/// The verifier allows these beside integers, but they speak of pointers.
const POINTER_ATTRIBUTES: [&str; 4] = ["align", "nofree", "allocptr", "allocalign"];
const ALLOCATOR_ATTRIBUTES: [&str; 2] = ["allockind", "allocsize"];

/// What changes about a function or a call.
pub struct Conversion<'c> {
    pub signature: Type<'c>,
    pub attributes: Option<AttributeList<'c>>,
    /// Whether each argument, variadic ones included, goes from a pointer to an integer.
    pub arguments: Vec<bool>,
}

/// All that a conversion depends on, apart from variadic arguments.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Prototype<'c> {
    signature: Type<'c>,
    attributes: Option<AttributeList<'c>>,
    /// Those of a direct call's callee, which count as well.
    inherited: Option<AttributeList<'c>>,
}

type Planned<'c> = Option<Rc<Conversion<'c>>>;

pub struct Signatures<'a, 'c> {
    widths: &'a Widths<'a, 'c>,
    keep_external: bool,
    abi_attributes: [AttributeKind; ABI_ATTRIBUTES.len()],
    /// The functions whose signature may change, as they were.
    free: FxHashMap<Function<'c>, Prototype<'c>>,
    conversions: FxHashMap<Prototype<'c>, Planned<'c>>,
}

impl<'a, 'c> Signatures<'a, 'c> {
    pub fn plan(module: &Module<'c>, widths: &'a Widths<'a, 'c>, keep_external: bool) -> Self {
        // An ifunc's resolver must return a pointer.
        let mut fixed: FxHashSet<Function> = module.resolvers().collect();
        if keep_external {
            fixed.extend(module.functions().filter(|&one| !one.is_local() || is_address_taken(one)));
            // The two sides of such a call must match, and either might be kept.
            for call in module.functions().flat_map(Function::instructions).filter(|call| call.is_musttail()) {
                fixed.extend(call.callee().into_iter().chain([call.block().function()]));
            }
        }
        let prototype = |one: Function<'c>| Prototype {
            signature: one.value_type(),
            attributes: one.attributes(),
            inherited: None,
        };
        let free = module
            .functions()
            .filter(|one| !one.is_reserved() && !fixed.contains(one))
            .map(|one| (one, prototype(one)));
        let abi_attributes = ABI_ATTRIBUTES.map(AttributeKind::named);
        Self { widths, keep_external, abi_attributes, free: free.collect(), conversions: FxHashMap::default() }
    }

    /// Gives `None` if nothing changes.
    pub fn of_function(&mut self, function: Function<'c>) -> Planned<'c> {
        self.of_prototype(*self.free.get(&function)?)
    }

    /// Gives `None` if nothing changes.
    pub fn of_call(&mut self, call: Instruction<'c>) -> Planned<'c> {
        let (target, signature) = (call.callee_slot().get().behind_bitcasts(), call.signature());
        let inherited = match target.as_function() {
            Some(callee) => {
                Some(self.free.get(&callee)?).filter(|own| own.signature == signature).and_then(|own| own.attributes)
            }
            None if self.keep_external || target.kind() == ValueKind::InlineAsm => return None,
            None => None,
        };
        let prototype = Prototype { signature, attributes: call.attributes(), inherited };
        if !signature.is_variadic() {
            return self.of_prototype(prototype);
        }
        let arguments: Vec<Type> = call.operands().take(call.argument_count() as usize).map(|one| one.ty()).collect();
        self.convert(prototype, &arguments)
    }

    fn of_prototype(&mut self, prototype: Prototype<'c>) -> Planned<'c> {
        if let Some(known) = self.conversions.get(&prototype) {
            return known.clone();
        }
        let conversion = self.convert(prototype, &prototype.signature.subtypes()[1..]);
        self.conversions.insert(prototype, conversion.clone());
        conversion
    }

    fn convert(&self, old: Prototype<'c>, arguments: &[Type<'c>]) -> Planned<'c> {
        let decides_abi = |index: usize| {
            let has_any =
                |list: &AttributeList| self.abi_attributes.iter().any(|&kind| list.has(Place::parameter(index), kind));
            old.attributes.iter().chain(&old.inherited).any(has_any)
        };
        let new_argument =
            |(index, &ty): (usize, &Type<'c>)| self.widths.integer_for(ty).filter(|_| !decides_abi(index));
        let new_arguments: Vec<Option<Type>> = arguments.iter().enumerate().map(new_argument).collect();
        let old_types = old.signature.subtypes();
        let new_result = self.widths.integer_for(old_types[0]);
        let new_types = old_types.iter().zip([&new_result].into_iter().chain(&new_arguments));
        let signature =
            old.signature.with_subtypes(&new_types.map(|(&old, new)| new.unwrap_or(old)).collect::<Vec<_>>());

        let attributes =
            old.attributes.and_then(|list| convert_attributes(list, signature, new_result, &new_arguments));
        let arguments: Vec<bool> = new_arguments.iter().map(Option::is_some).collect();
        let changes = signature != old.signature || attributes != old.attributes || arguments.contains(&true);
        changes.then(|| Rc::new(Conversion { signature, attributes, arguments }))
    }
}

fn convert_attributes<'c>(
    mut list: AttributeList<'c>,
    signature: Type<'c>,
    result: Option<Type<'c>>,
    arguments: &[Option<Type<'c>>],
) -> Option<AttributeList<'c>> {
    let context = signature.context();
    let without = |list: AttributeList<'c>, place, names: &[&str]| {
        names.iter().try_fold(list, |list, name| list.without(context, place, AttributeKind::named(name)))
    };
    let takes_new_integers = arguments.iter().any(Option::is_some);
    // Memory that an integer leads to is no longer "argument memory".
    if takes_new_integers || signature.is_variadic() {
        list = list.with_argument_effects_anywhere(context)?;
    }
    if takes_new_integers || result.is_some() {
        list = without(list, Place::FUNCTION, &ALLOCATOR_ATTRIBUTES)?;
    }
    if let Some(ty) = result {
        list = without(list.without_unfit(Place::RESULT, ty)?, Place::RESULT, &POINTER_ATTRIBUTES)?;
    }
    for (index, new) in arguments.iter().enumerate() {
        let place = Place::parameter(index);
        if let Some(ty) = *new {
            list = without(list.without_unfit(place, ty)?, place, &POINTER_ATTRIBUTES)?;
        } else if result.is_some() {
            list = without(list, place, &["returned", "allocalign"])?;
        }
    }
    Some(list)
}
