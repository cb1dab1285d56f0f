//! The names of the passes: the one table that every front end reads.

use super::options::{self, Entries};
use crate::llvm::Function;
use crate::{Error, Module, RemoveOptions, Report, map_julia_space, remove_addrspaces_with, remove_ni};

type ModuleWork = dyn Fn(&mut Module) -> Result<Report, Error>;
type FunctionWork = dyn for<'c> Fn(&Module<'c>, Function<'c>) -> bool;

/// A pass with its options read.
pub enum Step {
    OnModule(Box<ModuleWork>),
    OnFunction(Box<FunctionWork>),
}

impl Step {
    pub fn removal(remap: impl Fn(u32) -> u32 + 'static, options: RemoveOptions) -> Self {
        Self::OnModule(Box::new(move |module| remove_addrspaces_with(module, &remap, &options)))
    }

    fn on_module(run: impl Fn(&mut Module) -> Result<bool, Error> + 'static) -> Self {
        Self::OnModule(Box::new(move |module| run(module).map(Report::of_change)))
    }
}

struct Row {
    name: &'static str,
    julia_name: Option<&'static str>,
    on_functions: bool,
    /// Each way to write the pass that the help shows, with what it does.
    examples: &'static [(&'static str, &'static str)],
    /// Takes the entries that it knows. Any that are left over are an error.
    build: fn(&mut Entries) -> Result<Step, String>,
}

const ROWS: &[Row] = &[
    Row {
        name: "remove-julia-addrspaces",
        julia_name: Some("RemoveJuliaAddrspaces"),
        on_functions: false,
        examples: &[("remove-julia-addrspaces", "Julia's spaces 10 to 13 become 0")],
        build: |entries| Ok(Step::removal(map_julia_space, options::removal(entries)?)),
    },
    Row {
        name: "remove-addrspaces",
        julia_name: Some("RemoveAddrspaces"),
        on_functions: false,
        examples: &[
            ("remove-addrspaces", "every space becomes 0"),
            ("remove-addrspaces<force>", "even if pointers change size, or a collector manages them"),
            ("remove-addrspaces<keep-null-valid>", "and address 0 stays a legal address"),
            ("remove-addrspaces<threads=1>", "on the calling thread alone"),
        ],
        build: |entries| Ok(Step::removal(|_| 0, options::removal(entries)?)),
    },
    Row {
        name: "remap-addrspaces",
        julia_name: None,
        on_functions: false,
        examples: &[("remap-addrspaces<1=2;2=1;10-13=0>", "any map, applied once; all three take the options above")],
        build: |entries| {
            let options = options::removal(entries)?;
            let map = options::RangeMap::take(entries)?;
            Ok(Step::removal(move |space| map.get(space), options))
        },
    },
    Row {
        name: "remove-ni",
        julia_name: Some("RemoveNI"),
        on_functions: false,
        examples: &[("remove-ni", "drops `ni:` from the data layout")],
        build: |_| Ok(Step::on_module(remove_ni)),
    },
];

/// Reads one element of a pipeline. Gives `None` if it is none of our passes.
pub fn find(text: &str, in_function: bool, answers_to_julia_names: bool) -> Option<Result<Step, Error>> {
    let text = text.trim();
    let (name, bracketed) = text.split_at(text.find('<').unwrap_or(text.len()));
    let is_named = |row: &&Row, name| row.name == name || (answers_to_julia_names && row.julia_name == Some(name));
    let whole = ROWS.iter().find(|row| is_named(row, text)).map(|row| (row, ""));
    let (row, bracketed) =
        whole.or_else(|| Some((ROWS.iter().find(|row| is_named(row, name.trim_end()))?, bracketed)))?;
    if in_function && !row.on_functions {
        return None;
    }
    let step = Entries::split(bracketed).and_then(|mut entries| {
        let step = (row.build)(&mut entries)?;
        entries.finish().map(|()| step)
    });
    Some(step.map_err(|problem| Error::invalid(problem).in_pass(row.name)))
}

/// One line for each example of each pass.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub fn describe_passes() -> String {
    let examples = || ROWS.iter().flat_map(|row| row.examples);
    let width = examples().map(|(text, _)| text.len()).max().unwrap_or(0);
    examples().map(|(text, effect)| format!("  {text:width$}  {effect}\n")).collect()
}
