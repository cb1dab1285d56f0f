//! Chooses the values that move, by the filters and by the caller's callback.

use super::MoveOptions;
use crate::Error;
use crate::llvm::{Function, Glob, Module, Value};
use crate::passes::check_space;
use crate::passes::declare::{Chooser, Destination};
use crate::rewrite::moves::Choice;
use crate::targets::{Target, kernels};
use once_cell::unsync::Lazy;
use rustc_hash::FxHashSet;

pub const NEEDS_DESTINATION: &str = "it needs the new address space, as in <to=1>";

/// One entry of a filter. Those of one key stand together, and a value has to pass one of them.
struct Filter<'a, 'c> {
    key: &'static str,
    text: String,
    passes: Box<dyn Fn(Value<'c>) -> bool + 'a>,
    has_matched: bool,
}

pub struct Selection<'a, 'c> {
    module: &'a Module<'c>,
    options: &'a MoveOptions,
    chooser: Chooser<'a>,
    filters: Vec<Filter<'a, 'c>>,
    has_any_passed_all: bool,
}

impl<'a, 'c> Selection<'a, 'c> {
    pub fn new(module: &'a Module<'c>, options: &'a MoveOptions, chooser: Chooser<'a>) -> Result<Self, Error> {
        let mut selection = Self { module, options, chooser, filters: Vec::new(), has_any_passed_all: false };
        let has = |value: Value, name| value.function().attributes().parameter_has(value.argument_index(), name);
        let glob =
            |text: &str| Glob::new(text).map_err(|problem| Error::invalid(format!("bad glob '{text}': {problem}")));
        if options.constants {
            selection.add("constants", "", |value| value.as_global().is_some_and(|variable| variable.is_read_only()));
        }
        if options.kernels {
            let kernels: Lazy<FxHashSet<Function>, _> = Lazy::new(|| kernels(module));
            // What a kernel takes `byval` is a copy, and no buffer of the host's.
            selection.add("kernels", "", move |value| kernels.contains(&value.function()) && !has(value, "byval"));
        }
        if options.byref {
            selection.add("byref", "", move |value| has(value, "byref"));
        }
        for text in &options.name {
            let glob = glob(text)?;
            selection.add("name", &format!("={text}"), move |value| glob.matches(&value.name()));
        }
        for text in &options.function {
            let glob = glob(text)?;
            selection.add("function", &format!("={text}"), move |value| glob.matches(&value.function().name()));
        }
        for &index in &options.index {
            selection.add("index", &format!("={index}"), move |value| value.argument_index() == index as usize);
        }
        Ok(selection)
    }

    fn add(&mut self, key: &'static str, value: &str, passes: impl Fn(Value<'c>) -> bool + 'a) {
        self.filters.push(Filter { key, text: [key, value].concat(), passes: Box::new(passes), has_matched: false });
    }

    pub fn filter_keys(&self) -> impl Iterator<Item = &'static str> {
        self.filters.iter().map(|filter| filter.key)
    }

    fn passes_filters(&mut self, value: Value<'c>) -> bool {
        let mut passes_all = true;
        for alternatives in self.filters.chunk_by_mut(|first, second| first.key == second.key) {
            let mut passes_one = false;
            for filter in alternatives.iter_mut().filter(|filter| (filter.passes)(value)) {
                (filter.has_matched, passes_one) = (true, true);
            }
            passes_all &= passes_one;
        }
        self.has_any_passed_all |= passes_all;
        passes_all
    }

    /// Those of `candidates` that are in the old space and are wanted in another.
    pub fn choose(&mut self, candidates: impl Iterator<Item = Value<'c>>) -> Result<Vec<Choice<'c>>, Error> {
        let (target, from, mut chosen) = (Target::of(self.module), self.options.from, Vec::new());
        for value in candidates.filter(|value| value.ty().space() == Some(from)) {
            let to = match self.passes_filters(value).then(|| (self.chooser)(value)).transpose()? {
                None | Some(Destination::Nowhere) => from,
                Some(Destination::AsConfigured) => {
                    self.options.destination.ok_or_else(|| Error::invalid(NEEDS_DESTINATION))?
                }
                Some(Destination::Space(space)) => space,
            };
            check_space(to)?;
            let choice = Choice { value, to };
            if to != from && !target.can_cast_between(from, to) {
                return Err(choice.refusal(self.module, "this target cannot cast a pointer between the two spaces"));
            }
            chosen.extend((to != from).then_some(choice));
        }
        Ok(chosen)
    }

    /// The filters that matched nothing, or all of them together if they only matched one by one.
    pub fn unmatched(&self) -> Vec<String> {
        let texts = |has_matched| {
            let filters = self.filters.iter().filter(|filter| filter.has_matched == has_matched);
            filters.map(|filter| filter.text.clone()).collect::<Vec<_>>()
        };
        match (texts(false), texts(true)) {
            (idle, others) if idle.is_empty() && !others.is_empty() && !self.has_any_passed_all => {
                vec![others.join(";")]
            }
            (idle, _) => idle,
        }
    }
}
