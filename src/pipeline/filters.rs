//! The filters of the moves, such as `name=tile*`, and the report of those that match nothing.

use super::entries::{Entries, number};
use crate::llvm::{Function, Glob, Module, Value};
use crate::passes::moves::Mover;
use crate::target::kernels;
use crate::{Error, MoveOptions, Report};
use once_cell::unsync::OnceCell;
use rustc_hash::FxHashSet;

enum Test {
    Name(Glob),
    FunctionName(Glob),
    Index(u32),
    IsConstant,
    IsByref,
    IsBufferOfKernel,
}

impl Test {
    fn passes<'a, 'c: 'a>(&self, value: Value<'c>, kernels: impl FnOnce() -> &'a FxHashSet<Function<'c>>) -> bool {
        let has = |attribute| value.function().attributes().parameter_has(value.argument_index(), attribute);
        match self {
            Self::Name(glob) => glob.matches(&value.name()),
            Self::FunctionName(glob) => glob.matches(&value.function().name()),
            Self::Index(index) => value.argument_index() == *index as usize,
            Self::IsConstant => value.as_global().is_some_and(|variable| variable.is_read_only()),
            Self::IsByref => has("byref"),
            // What a kernel takes `byval` is a copy, and no buffer of the host's.
            Self::IsBufferOfKernel => kernels().contains(&value.function()) && !has("byval"),
        }
    }
}

/// One entry of a pipeline. Those of one key stand together, and a value has to pass one of them.
struct Filter {
    key: &'static str,
    text: String,
    test: Test,
}

pub struct Filters(Vec<Filter>);

impl Filters {
    /// Takes the entries of the filters that `keys` name.
    pub fn take(entries: &mut Entries, keys: &[&'static str]) -> Result<Self, String> {
        let mut filters = Vec::new();
        for &key in keys {
            let mut flag = |test| entries.flag(key).then(|| (String::new(), test)).into_iter().collect();
            let tests = match key {
                "constants" => flag(Test::IsConstant),
                "byref" => flag(Test::IsByref),
                "kernels" => flag(Test::IsBufferOfKernel),
                "name" => entries.values(key, |text| Ok((format!("={text}"), Test::Name(Glob::new(text)?))))?,
                "function" => {
                    entries.values(key, |text| Ok((format!("={text}"), Test::FunctionName(Glob::new(text)?))))?
                }
                "index" => {
                    entries.values(key, |text| Ok((format!("={text}"), Test::Index(number(text, u32::MAX)?))))?
                }
                _ => unreachable!("no filter is called `{key}`"),
            };
            filters.extend(tests.into_iter().map(|(value, test)| Filter { key, text: format!("{key}{value}"), test }));
        }
        Ok(Self(filters))
    }

    /// Moves the values that pass. `pass` is the name that the report gives.
    pub fn run(&self, pass: &str, mover: Mover, module: &Module, options: &MoveOptions) -> Result<Report, Error> {
        let (all_kernels, mut has_matched, mut chose_any) = (OnceCell::new(), vec![false; self.0.len()], false);
        let changed = mover(module, options, &mut |value| {
            let (mut is_chosen, mut marks) = (true, has_matched.iter_mut());
            for alternatives in self.0.chunk_by(|first, second| first.key == second.key) {
                let mut passes_one = false;
                for (filter, mark) in alternatives.iter().zip(&mut marks) {
                    let passes = filter.test.passes(value, || all_kernels.get_or_init(|| kernels(module)));
                    *mark |= passes;
                    passes_one |= passes;
                }
                is_chosen &= passes_one;
            }
            chose_any |= is_chosen;
            options.destination_if(is_chosen)
        })?;

        let idle = self.0.iter().zip(has_matched).filter(|(_, has_matched)| !has_matched);
        let mut unmatched: Vec<String> = idle.map(|(filter, _)| filter.text.clone()).collect();
        if unmatched.is_empty() && !chose_any && !self.0.is_empty() {
            unmatched.push(self.0.iter().map(|filter| &*filter.text).collect::<Vec<_>>().join(";"));
        }
        let unmatched_filters = unmatched.into_iter().map(|text| format!("{pass}<{text}>")).collect();
        Ok(Report { unmatched_filters, ..Report::of_change(changed) })
    }
}
