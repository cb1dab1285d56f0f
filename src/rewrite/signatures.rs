//! Changes chosen parameters and results, on functions and on calls.

use crate::llvm::{AttributeKind, AttributeList, AttributeSet, Call, Function, Module, Place, Type};
use crate::targets::{NO_CAST_CLAIMS, Target};

/// These speak of address 0.
const NULL_CLAIMS: [&str; 2] = ["nonnull", "dereferenceable_or_null"];

const NEVER_NULL: [&str; 5] = ["nonnull", "dereferenceable", "byval", "byref", "sret"];

/// It names a function that must have the same signature, and be an allocator too.
const ZEROING_VARIANT: &str = "alloc-variant-zeroed";

/// The verifier allows these beside integers, but they speak of pointers.
const POINTER_CLAIMS: [&str; 4] = ["align", "nofree", "allocptr", "allocalign"];
const ALLOCATOR_CLAIMS: [&str; 2] = ["allockind", "allocsize"];

/// What a load or a store may say of the pointer that it moves.
pub const POINTER_METADATA: [&str; 5] = ["captures", "nonnull", "dereferenceable", "dereferenceable_or_null", "align"];

/// What a cast to the new space does with null.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NullAfterCast {
    /// It gives `null` exactly for `null`.
    Kept,
    Unknown,
    AllOnes,
}

impl NullAfterCast {
    fn between(target: Target, from: Option<u32>, to: Option<u32>) -> Self {
        match from.zip(to) {
            Some((from, to)) if target.cast_keeps_null(from, to) => Self::Kept,
            Some((_, to)) if target.null_is_all_ones(to) => Self::AllOnes,
            _ => Self::Unknown,
        }
    }
}

/// What the pointers that change turn into.
#[derive(PartialEq, Eq)]
enum NewForm {
    Integers,
    /// Pointers in other spaces: the result, and then each parameter.
    Pointers(Vec<NullAfterCast>),
}

/// New types for some of a signature. The caller gives calls their new arguments, and bodies their casts.
pub struct SignatureChange<'c> {
    pub signature: Type<'c>,
    form: NewForm,
    result: Option<Type<'c>>,
    /// The new type of each argument that has one, variadic ones included.
    arguments: Vec<Option<Type<'c>>>,
}

impl<'c> SignatureChange<'c> {
    pub fn to_integers(old: Type<'c>, result: Option<Type<'c>>, arguments: Vec<Option<Type<'c>>>) -> Self {
        let new_types = old.subtypes().iter().zip([&result].into_iter().chain(&arguments));
        let signature = old.with_subtypes(&new_types.map(|(&old, new)| new.unwrap_or(old)).collect::<Vec<_>>());
        Self { signature, form: NewForm::Integers, result, arguments }
    }

    /// `signature` differs from `old` in the spaces of its pointers.
    pub fn to_spaces(target: Target, old: Type<'c>, signature: Type<'c>) -> Self {
        let pairs = || old.subtypes().iter().zip(signature.subtypes());
        let null_after_cast =
            |(old, new): (&Type, &Type)| NullAfterCast::between(target, old.scalar_space(), new.scalar_space());
        let mut new_types = pairs().map(|(old, &new)| (*old != new).then_some(new));
        let form = NewForm::Pointers(pairs().map(null_after_cast).collect());
        Self { signature, form, result: new_types.next().flatten(), arguments: new_types.collect() }
    }

    /// For attributes that were written as if each null were that of `generic`. `types` are the result and the arguments.
    pub fn of_nulls(target: Target, generic: u32, signature: Type<'c>, types: &[Type<'c>]) -> Self {
        let nulls = types.iter().map(|ty| NullAfterCast::between(target, Some(generic), ty.scalar_space()));
        let mut new_types = types
            .iter()
            .map(|&ty| ty.scalar_space().filter(|&space| !target.cast_keeps_null(generic, space)).map(|_| ty));
        Self {
            signature,
            form: NewForm::Pointers(nulls.collect()),
            result: new_types.next().flatten(),
            arguments: new_types.collect(),
        }
    }

    fn changes_anything(&self) -> bool {
        self.changes_any_argument() || self.result.is_some()
    }

    pub fn changes_argument(&self, index: usize) -> bool {
        self.arguments.get(index).is_some_and(Option::is_some)
    }

    pub fn changes_any_argument(&self) -> bool {
        self.arguments.iter().any(Option::is_some)
    }

    /// The list without what has turned invalid or false.
    pub fn attributes(&self, old: Option<AttributeList<'c>>) -> Option<AttributeList<'c>> {
        let mut sets = old?.sets();
        for (position, set) in sets.iter_mut().enumerate() {
            *set = match position.checked_sub(Place::parameter(0).position()) {
                Some(index) => self.of_parameter(*set, index),
                None if position == Place::RESULT.position() => self.result.map_or(*set, |ty| self.fitted(*set, 0, ty)),
                None => self.of_function(*set),
            };
        }
        AttributeList::from_sets(self.signature.context(), &sets)
    }

    fn without(&self, set: AttributeSet<'c>, names: &[&'static str]) -> AttributeSet<'c> {
        set.without_all(self.signature.context(), names)
    }

    /// `position` is 0 for the result, and counts on through the arguments.
    fn fitted(&self, set: AttributeSet<'c>, position: usize, ty: Type<'c>) -> AttributeSet<'c> {
        let NewForm::Pointers(nulls) = &self.form else { return self.without(set.without_unfit(ty), &POINTER_CLAIMS) };
        match nulls[position] {
            NullAfterCast::Kept => set,
            NullAfterCast::AllOnes if !NEVER_NULL.iter().any(|name| set.has(AttributeKind::named(name))) => {
                self.without(self.without(set, &NULL_CLAIMS), &["align"])
            }
            _ => self.without(set, &NULL_CLAIMS),
        }
    }

    fn of_parameter(&self, mut set: AttributeSet<'c>, index: usize) -> AttributeSet<'c> {
        let new = self.arguments.get(index).copied().flatten();
        // What is `returned` must have the type of the result.
        if new != self.result {
            set = self.without(set, &["returned"]);
        }
        if self.result.is_some() && self.form == NewForm::Integers {
            set = self.without(set, &["allocalign"]);
        }
        new.map_or(set, |ty| self.fitted(set, 1 + index, ty))
    }

    fn of_function(&self, mut set: AttributeSet<'c>) -> AttributeSet<'c> {
        if self.changes_anything() {
            let casts = if self.form == NewForm::Integers { &[][..] } else { &NO_CAST_CLAIMS };
            set = casts
                .iter()
                .chain(&[ZEROING_VARIANT])
                .fold(set, |set, key| set.without_string(self.signature.context(), key));
        }
        if self.form != NewForm::Integers {
            return set;
        }
        // Memory that an integer leads to is no longer "argument memory".
        if self.changes_any_argument() || self.signature.is_variadic() {
            set = set.with_argument_effects_anywhere(self.signature.context());
        }
        if self.changes_anything() { self.without(set, &ALLOCATOR_CLAIMS) } else { set }
    }

    /// The function's own pointer type stays. `attributes` are its new ones.
    pub fn apply_to_function(&self, function: Function<'c>, attributes: Option<AttributeList<'c>>) {
        function.set_signature(self.signature);
        function.attributes().set_list(attributes);
        // It says that arguments reach another function as they are.
        function.drop_attachment("callback");
    }

    /// `attributes` are the call's new ones.
    pub fn apply_to_call(&self, call: Call<'c>, attributes: Option<AttributeList<'c>>) {
        call.set_signature(self.signature);
        call.attributes().set_list(attributes);
    }
}

/// Gives a function a signature with other spaces.
pub fn change_signature<'c>(target: Target, function: Function<'c>, signature: Type<'c>) {
    let change = SignatureChange::to_spaces(target, function.value_type(), signature);
    change.apply_to_function(function, change.attributes(function.attributes().list()));
    function.set_type(function.ty().pointing_to(signature));
}

/// Call it after signatures have changed: drops what other functions say of those.
pub fn forget_changed_variants(module: &Module) {
    for function in module.functions() {
        let variant = function.string_attribute(ZEROING_VARIANT).and_then(|name| module.global_named(&name));
        if variant.is_some_and(|variant| variant.value_type() != function.value_type()) {
            function.remove_string_attribute(ZEROING_VARIANT);
        }
    }
}
