//! Gives functions and calls another list of parameters, and keeps true what is said of them.

use super::claims::{Change, revise_metadata, surviving};
use super::retype_behind_casts;
use crate::llvm::{AttributeList, AttributeSet, Attributes, Builder, Call, Function, Module, Place, Type, Value};

/// Where a new parameter, or the new result, comes from.
#[derive(Clone, Copy)]
pub enum Source<'c> {
    /// It is the old one at this place.
    Kept(Place),
    /// It is that too, but a register is filled in this way: `signext`, `zeroext` or neither.
    Extended(Place, Option<&'static str>),
    /// It is new or has a new form, with these attributes.
    New(AttributeSet<'c>),
}

impl Source<'_> {
    pub fn plain() -> Self {
        Self::New(AttributeSet::default())
    }

    fn old_place(self) -> Option<Place> {
        match self {
            Self::Kept(place) | Self::Extended(place, _) => Some(place),
            Self::New(_) => None,
        }
    }
}

/// A new signature, and how it follows from the old one.
#[derive(Clone)]
pub struct ParameterList<'c> {
    pub signature: Type<'c>,
    pub result: Source<'c>,
    pub parameters: Vec<Source<'c>>,
    /// If `parameters` leaves out the variadic arguments, the old index of the first. They follow those.
    pub rest: Option<usize>,
    /// What else happens to the function.
    pub change: Change,
    /// Whether some of the result now leaves in another way.
    pub hides_result: bool,
}

impl<'c> ParameterList<'c> {
    /// Gives the named parameters of `old` these types. One whose type stays is kept, and there may be more than before.
    pub fn with_types(old: Type<'c>, types: &[Type<'c>], change: Change) -> Self {
        let (result, own) = (old.subtypes()[0], &old.subtypes()[1..]);
        let source = |(index, ty)| match own.get(index) == Some(ty) {
            true => Source::Kept(Place::parameter(index)),
            false => Source::plain(),
        };
        Self {
            signature: result.function_of(types, old.is_variadic()),
            result: Source::Kept(Place::RESULT),
            parameters: types.iter().enumerate().map(source).collect(),
            rest: Some(own.len()),
            change: change | Change::LIST,
            hides_result: false,
        }
    }

    /// The `added` parameters come ahead of any variadic arguments.
    pub fn with_more(old: Type<'c>, added: impl Iterator<Item = Type<'c>>, change: Change) -> Self {
        Self::with_types(old, &old.subtypes()[1..].iter().copied().chain(added).collect::<Vec<_>>(), change)
    }

    fn keeps_result(&self) -> bool {
        self.result.old_place() == Some(Place::RESULT)
    }

    fn attributes_for(&self, holder: Attributes<'c>) -> Option<AttributeList<'c>> {
        let (context, old) = (self.signature.context(), holder.list().map_or(Vec::new(), AttributeList::sets));
        let old_set = |place: Place| old.get(place.position()).copied().unwrap_or_default();
        let of_value = Change::BESIDE
            | Change::UNLIKE_RESULT.only_if(!self.keeps_result())
            | Change::HIDDEN_RESULT.only_if(self.hides_result);
        let new_set = |source| match source {
            Source::New(set) => set,
            Source::Kept(place) => surviving(context, old_set(place), of_value),
            Source::Extended(place, extension) => {
                let plain = surviving(context, old_set(place), of_value).without_all(context, &["signext", "zeroext"]);
                extension.map_or(plain, |extension| plain.with(context, extension))
            }
        };
        let rest = self.rest.map_or(0..0, |first| Place::parameter(first).position()..old.len());
        let rest = rest.map(|position| Source::Kept(Place::at(position)));
        let values = [self.result].into_iter().chain(self.parameters.iter().copied()).chain(rest).map(new_set);
        let own = surviving(context, old_set(Place::FUNCTION), self.change);
        AttributeList::from_sets(context, &[own].into_iter().chain(values).collect::<Vec<_>>())
    }

    /// `rewire` gets the old arguments once the function has its new ones, and must replace those that are not kept.
    /// Calls are left as they are. See also `retype_addresses`.
    pub fn apply_to_function(&self, function: Function<'c>, rewire: impl FnOnce(&[Value<'c>])) {
        let attributes = self.attributes_for(function.attributes());
        function.replace_parameters(self.signature, |old| {
            rewire(old);
            let old_of = |source: &Source| Some(old[source.old_place()?.parameter_index()?]);
            let kept =
                function.arguments().zip(&self.parameters).filter_map(|(new, source)| Some((old_of(source)?, new)));
            for (old, new) in kept.filter(|(old, new)| old.ty() == new.ty()) {
                if !old.name().is_empty() {
                    new.take_name(old);
                }
                old.replace_all_uses_with(new);
            }
        });
        function.attributes().set_list(attributes);
        revise_metadata(function.value(), self.change);
    }

    /// Puts a call with the new signature ahead of `old`, which the caller then replaces. Without a `callee` it goes
    /// through the same pointer.
    pub fn call_in_place_of(&self, old: Call<'c>, callee: Option<Function<'c>>, arguments: &[Value<'c>]) -> Call<'c> {
        let (builder, pointer) = (Builder::before(*old), old.callee_slot().get());
        let callee =
            callee.map_or_else(|| builder.cast(pointer, pointer.ty().pointing_to(self.signature)), Function::value);
        let new = builder.call_like(old, self.signature, callee, arguments);
        new.attributes().set_list(self.attributes_for(old.attributes()));
        revise_metadata(new.value(), self.change | Change::FORM.only_if(!self.keeps_result()));
        if self.change.covers(Change::SLOTS) {
            new.drop_tail();
        }
        new
    }

    /// `call_in_place_of` for a list that `with_more` has made.
    pub fn call_with_more(&self, old: Call<'c>, callee: Option<Function<'c>>, added: &[Value<'c>]) -> Call<'c> {
        let (mut arguments, named): (Vec<Value>, _) = (old.arguments().collect(), old.signature().subtypes().len() - 1);
        arguments.splice(named..named, added.iter().copied());
        self.call_in_place_of(old, callee, &arguments)
    }
}

/// With typed pointers, the address of a function spells out its signature. Call this first, with all that will change.
/// Their calls are no longer direct ones afterwards.
pub fn retype_addresses<'c>(module: &Module<'c>, signatures: impl Iterator<Item = (Function<'c>, Type<'c>)>) {
    let new_types = signatures.map(|(function, signature)| (function.value(), function.ty().pointing_to(signature)));
    retype_behind_casts(module, &new_types.collect::<Vec<_>>());
}
