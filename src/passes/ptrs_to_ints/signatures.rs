//! Decides the new signature and attributes of each function and each call.

use super::Widths;
use crate::analysis::{TakenAddresses, behind_bitcasts, called_by_intrinsics};
use crate::llvm::{AttributeKind, AttributeList, Call, Function, Module, Place, Type, ValueKind};
use crate::rewrite::SignatureChange;
use crate::targets::{Target, is_amdgpu_entry, kernels};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A parameter with one of these is passed in a way that only a pointer can be.
const ABI_ATTRIBUTES: [&str; 9] =
    ["byval", "byref", "sret", "nest", "inalloca", "preallocated", "swiftself", "swiftasync", "swifterror"];

/// What changes about a function or a call.
pub struct Conversion<'c> {
    pub change: SignatureChange<'c>,
    pub attributes: Option<AttributeList<'c>>,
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
    target: Target<'a, 'c>,
    keep_external: bool,
    abi_attributes: [AttributeKind; ABI_ATTRIBUTES.len()],
    /// The functions whose signature may change, as they were.
    free: FxHashMap<Function<'c>, Prototype<'c>>,
    conversions: FxHashMap<Prototype<'c>, Planned<'c>>,
}

impl<'a, 'c> Signatures<'a, 'c> {
    pub fn plan(module: &'a Module<'c>, widths: &'a Widths<'a, 'c>, keep_external: bool) -> Self {
        let (abi_attributes, (free, conversions)) = (ABI_ATTRIBUTES.map(AttributeKind::named), Default::default());
        let target = Target::of(module);
        let keep_external = keep_external || !target.passes_like_integers(0);
        let mut signatures = Self { widths, target, keep_external, abi_attributes, free, conversions };

        // A runtime binds buffers only to pointers, and an ifunc's resolver must return one.
        let mut fixed = kernels(module);
        fixed.extend(module.resolvers().chain(called_by_intrinsics(module)).chain(target.functions_read_by_back_end()));
        let mut taken = TakenAddresses::default();
        fixed.extend(module.functions().filter(|&function| {
            is_amdgpu_entry(function)
                || (signatures.stays_for_others(function.value_type()) && !taken.sees_all_callers_of(function))
        }));
        if keep_external {
            // The two sides of such a call must match, and either might be kept.
            let calls = module.instructions().filter_map(|user| user.as_call());
            for call in calls.filter(|call| call.is_musttail()) {
                fixed.extend(call.callee().into_iter().chain([call.function()]));
            }
        }
        let is_free = |function: &Function<'c>| !function.is_reserved() && !fixed.contains(function);
        let free = module.functions().filter(is_free).map(|function| {
            let (signature, attributes) = (function.value_type(), function.attributes().list());
            (function, Prototype { signature, attributes, inherited: None })
        });
        signatures.free = free.collect();
        signatures
    }

    /// Whether a function keeps this signature if code that we do not see may call it, or be called.
    fn stays_for_others(&self, signature: Type<'c>) -> bool {
        self.keep_external || signature.subtypes().iter().any(|&ty| self.travels_differently(ty))
    }

    fn travels_differently(&self, ty: Type<'c>) -> bool {
        self.widths.converts(ty) && ty.scalar_space().is_some_and(|space| !self.target.passes_like_integers(space))
    }

    /// Gives `None` if nothing changes.
    pub fn of_function(&mut self, function: Function<'c>) -> Planned<'c> {
        self.of_prototype(*self.free.get(&function)?)
    }

    /// Gives `None` if nothing changes.
    pub fn of_call(&mut self, call: Call<'c>) -> Planned<'c> {
        let (target, signature) = (behind_bitcasts(call.callee_slot().get()), call.signature());
        let inherited = match target.as_function() {
            Some(callee) => {
                Some(self.free.get(&callee)?).filter(|own| own.signature == signature).and_then(|own| own.attributes)
            }
            None if self.stays_for_others(signature) || target.kind() == ValueKind::InlineAsm => return None,
            None => None,
        };
        let prototype = Prototype { signature, attributes: call.attributes().list(), inherited };
        if !signature.is_variadic() {
            return self.of_prototype(prototype);
        }
        let arguments: Vec<Type> = call.arguments().map(|argument| argument.ty()).collect();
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
        // `va_arg` goes on reading a pointer.
        let is_read_as_pointer =
            |index, ty| index + 1 >= old.signature.subtypes().len() && self.travels_differently(ty);
        let new_argument = |(index, &ty): (usize, &Type<'c>)| {
            self.widths.integer_for(ty).filter(|_| !decides_abi(index) && !is_read_as_pointer(index, ty))
        };
        let new_arguments: Vec<Option<Type>> = arguments.iter().enumerate().map(new_argument).collect();
        let new_result = self.widths.integer_for(old.signature.subtypes()[0]);
        let change = SignatureChange::to_integers(old.signature, new_result, new_arguments);
        let attributes = change.attributes(old.attributes);
        let changes =
            change.signature != old.signature || attributes != old.attributes || change.changes_any_argument();
        changes.then(|| Rc::new(Conversion { change, attributes }))
    }
}
