//! Decides the new signature and attributes of each function and each call.

use super::Widths;
use crate::analysis::{TakenAddresses, behind_bitcasts, called_by_intrinsics};
use crate::llvm::{AttributeKind, AttributeList, Call, Function, Module, Place, Type, ValueKind};
use crate::retype::SignatureChange;
use rustc_hash::{FxHashMap, FxHashSet};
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
            let mut taken = TakenAddresses::default();
            fixed.extend(module.functions().filter(|&function| !function.is_local() || taken.include(function)));
            // The two sides of such a call must match, and either might be kept.
            let calls = module.functions().flat_map(Function::instructions).filter_map(|user| user.as_call());
            for call in calls.filter(|call| call.is_musttail()) {
                fixed.extend(call.callee().into_iter().chain([call.block().function()]));
            }
        }
        fixed.extend(called_by_intrinsics(module));
        let is_free = |function: &Function<'c>| !function.is_reserved() && !fixed.contains(function);
        let free = module.functions().filter(is_free).map(|function| {
            let (signature, attributes) = (function.value_type(), function.holder().attributes());
            (function, Prototype { signature, attributes, inherited: None })
        });
        let abi_attributes = ABI_ATTRIBUTES.map(AttributeKind::named);
        Self { widths, keep_external, abi_attributes, free: free.collect(), conversions: FxHashMap::default() }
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
            None if self.keep_external || target.kind() == ValueKind::InlineAsm => return None,
            None => None,
        };
        let prototype = Prototype { signature, attributes: call.holder().attributes(), inherited };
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
        let new_argument =
            |(index, &ty): (usize, &Type<'c>)| self.widths.integer_for(ty).filter(|_| !decides_abi(index));
        let new_arguments: Vec<Option<Type>> = arguments.iter().enumerate().map(new_argument).collect();
        let new_result = self.widths.integer_for(old.signature.subtypes()[0]);
        let change = SignatureChange::to_integers(old.signature, new_result, new_arguments);
        let attributes = change.attributes(old.attributes);
        let changes =
            change.signature != old.signature || attributes != old.attributes || change.changes_any_argument();
        changes.then(|| Rc::new(Conversion { change, attributes }))
    }
}
