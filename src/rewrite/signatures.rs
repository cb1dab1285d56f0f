//! Changes the types of chosen parameters and results, on functions and on calls.

use super::claims::{Change, revise_everywhere, revise_metadata, surviving_list};
use crate::llvm::{AttributeKind, AttributeList, AttributeSet, Attributes, Call, Function, Module, Place, Type};
use crate::targets::{Role, Target};

const NEVER_NULL: [&str; 5] = ["nonnull", "dereferenceable", "byval", "byref", "sret"];

/// It names a function that must have the same signature, and be an allocator too.
const ZEROING_VARIANT: &str = "alloc-variant-zeroed";

/// What happens to a pointer that goes from one space to another. An aggregate has no space.
pub fn change_of_space(target: Target, from: Option<u32>, to: Option<u32>) -> Change {
    match from.zip(to) {
        Some((from, to)) if target.cast_keeps_null(from, to) => Change::SPACE,
        Some((_, to)) if target.null_is_all_ones(to) => Change::SPACE | Change::NULL | Change::ONES,
        _ => Change::SPACE | Change::NULL,
    }
}

/// New types for some of a signature. The caller gives calls their new arguments, and bodies their casts.
pub struct SignatureChange<'c> {
    pub signature: Type<'c>,
    /// For the result, and then each argument, variadic ones included: the new type, if it has one.
    values: Vec<Option<(Type<'c>, Change)>>,
    whole: Change,
}

impl<'c> SignatureChange<'c> {
    pub fn to_integers(old: Type<'c>, result: Option<Type<'c>>, arguments: Vec<Option<Type<'c>>>) -> Self {
        let new_types = || [&result].into_iter().chain(&arguments);
        let subtypes: Vec<_> = old.subtypes().iter().zip(new_types()).map(|(&old, new)| new.unwrap_or(old)).collect();
        let whole = Change::INTEGERS.only_if(new_types().any(Option::is_some))
            | Change::INTEGER_ARGUMENTS.only_if(arguments.iter().any(Option::is_some) || old.is_variadic());
        let values = new_types().map(|new| new.map(|ty| (ty, Change::INTEGER))).collect();
        Self { signature: old.with_subtypes(&subtypes), values, whole }
    }

    /// `signature` differs from `old` in the spaces of its pointers.
    pub fn to_spaces(target: Target, old: Type<'c>, signature: Type<'c>) -> Self {
        let change = |(old, &new): (&Type<'c>, &Type<'c>)| {
            (*old != new).then(|| (new, change_of_space(target, old.scalar_space(), new.scalar_space())))
        };
        Self::of_pointers(signature, old.subtypes().iter().zip(signature.subtypes()).map(change).collect())
    }

    /// For attributes that were written as if each null were that of `generic`. `types` are the result and the arguments.
    pub fn of_nulls(target: Target, generic: u32, signature: Type<'c>, types: &[Type<'c>]) -> Self {
        let change = |&ty: &Type<'c>| {
            let space = ty.scalar_space().filter(|&space| !target.cast_keeps_null(generic, space))?;
            Some((ty, change_of_space(target, Some(generic), Some(space))))
        };
        Self::of_pointers(signature, types.iter().map(change).collect())
    }

    fn of_pointers(signature: Type<'c>, values: Vec<Option<(Type<'c>, Change)>>) -> Self {
        let whole = (Change::SPACES | Change::CASTS).only_if(values.iter().any(Option::is_some));
        Self { signature, values, whole }
    }

    /// `position` is 0 for the result, and counts on through the arguments.
    fn new_type(&self, position: usize) -> Option<Type<'c>> {
        self.values.get(position).copied().flatten().map(|(ty, _)| ty)
    }

    fn change_to(&self, position: usize) -> Change {
        self.values.get(position).copied().flatten().map_or(Change::NONE, |(_, change)| change)
    }

    pub fn changes_argument(&self, index: usize) -> bool {
        self.new_type(1 + index).is_some()
    }

    pub fn changes_any_argument(&self) -> bool {
        self.values[1..].iter().any(Option::is_some)
    }

    /// The list without what may have turned invalid or false.
    pub fn attributes(&self, old: Option<AttributeList<'c>>) -> Option<AttributeList<'c>> {
        if self.whole == Change::NONE {
            return old;
        }
        surviving_list(self.signature.context(), old, |place, set| match place.parameter_index() {
            None if place == Place::FUNCTION => self.whole,
            None => self.of_value(0, set),
            Some(index) => {
                self.of_value(1 + index, set)
                    | Change::UNLIKE_RESULT.only_if(self.new_type(1 + index) != self.new_type(0))
                    | Change::HIDDEN_RESULT.only_if(self.change_to(0) == Change::INTEGER)
            }
        })
    }

    fn of_value(&self, position: usize, set: AttributeSet<'c>) -> Change {
        let is_never_null = || NEVER_NULL.iter().any(|name| set.has(AttributeKind::named(name)));
        match self.change_to(position) {
            change if change.covers(Change::ONES) && is_never_null() => Change::BESIDE | Change::SPACE | Change::NULL,
            change => Change::BESIDE | change,
        }
    }

    /// For the metadata of a function or a call. The attributes are often shared, and so are revised apart from it.
    pub fn revise_metadata_of(&self, holder: Attributes<'c>) {
        revise_metadata(holder.value(), self.whole | self.change_to(0).only_if(holder.as_call().is_some()));
    }

    /// The function's own pointer type stays. `attributes` are its new ones.
    pub fn apply_to_function(&self, function: Function<'c>, attributes: Option<AttributeList<'c>>) {
        function.set_signature(self.signature);
        function.attributes().set_list(attributes);
        self.revise_metadata_of(function.attributes());
    }

    /// `attributes` are the call's new ones.
    pub fn apply_to_call(&self, call: Call<'c>, attributes: Option<AttributeList<'c>>) {
        call.set_signature(self.signature);
        call.attributes().set_list(attributes);
        self.revise_metadata_of(call.attributes());
    }
}

/// Gives a function a signature with other spaces.
pub fn change_signature<'c>(target: Target, function: Function<'c>, signature: Type<'c>) {
    let change = SignatureChange::to_spaces(target, function.value_type(), signature);
    change.apply_to_function(function, change.attributes(function.attributes().list()));
    function.set_type(function.ty().pointing_to(signature));
}

/// Call it when functions may have new casts to or from these spaces: their callers must provide for that too.
pub fn allow_casts(module: &Module, mut spaces: impl Iterator<Item = u32>) {
    let target = Target::of(module);
    if spaces.any(|space| matches!(target.role(space), Role::Local | Role::Private)) {
        revise_everywhere(module, Change::CASTS);
    }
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
