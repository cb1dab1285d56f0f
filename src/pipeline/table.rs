//! The names of the passes: the one table that every front end reads.

use super::entries::{Entries, space_range};
use super::filters::Filters;
use super::options;
use crate::llvm::pass_manager::FunctionWork;
use crate::passes::base_pointers::{describe_base_pointers, lower_base_pointers};
use crate::passes::moves::{
    Mover, move_chosen_allocas, move_chosen_functions, move_chosen_globals, move_chosen_params,
};
use crate::passes::{propagate::propagate_in, remove::remove_by_table};
use crate::target::JULIA_SPACES;
use crate::{Error, Module, Report, remove_addrspaces_with, remove_julia_addrspaces_with, remove_ni};
use crate::{MoveOptions, RemoveOptions, narrow_addrspaces, replace_ptrs_with_ints, retarget, verify_ptrs_as_ints};

type ModuleWork = dyn Fn(&mut Module) -> Result<Report, Error>;

pub enum Work {
    OnModule(Box<ModuleWork>),
    OnFunction(Box<FunctionWork<bool>>),
}

/// A pass with its options read.
pub struct Step {
    pub(super) work: Work,
    /// Whether the host's dominator trees and loops still hold afterwards.
    pub(super) keeps_blocks: bool,
    /// The triple that the module has afterwards, if the pass sets one.
    pub(super) new_triple: Option<String>,
}

impl Step {
    fn new(work: Work) -> Self {
        Self { work, keeps_blocks: true, new_triple: None }
    }

    pub fn reporting(run: impl Fn(&mut Module) -> Result<Report, Error> + 'static) -> Self {
        Self::new(Work::OnModule(Box::new(run)))
    }

    pub fn removing(
        options: RemoveOptions,
        run: impl Fn(&mut Module, &RemoveOptions) -> Result<Report, Error> + 'static,
    ) -> Self {
        Self { keeps_blocks: !options.may_merge_functions(), ..Self::reporting(move |module| run(module, &options)) }
    }

    fn moving(pass: &'static str, mover: Mover, filters: Filters, options: MoveOptions) -> Self {
        Self::reporting(move |module| filters.run(pass, mover, module, &options))
    }

    fn on_module(run: impl Fn(&mut Module) -> Result<bool, Error> + 'static) -> Self {
        Self::reporting(move |module| run(module).map(Report::of_change))
    }
}

struct Row {
    name: &'static str,
    julia_name: Option<&'static str>,
    on_functions: bool,
    /// Each way to write the pass that the help shows, with what it does.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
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
        build: |entries| {
            let options = options::removal(entries)?;
            Ok(Step::removing(options, remove_julia_addrspaces_with))
        },
    },
    Row {
        name: "remove-addrspaces",
        julia_name: Some("RemoveAddrspaces"),
        on_functions: false,
        examples: &[
            ("remove-addrspaces", "every space becomes 0"),
            ("remove-addrspaces<force>", "even if pointers change size or meaning"),
            ("remove-addrspaces<keep-null-valid>", "and address 0 stays legal, from any space"),
            ("remove-addrspaces<skip-metadata>", "faster; a null in debug info or an attachment may keep its space"),
            ("remove-addrspaces<threads=1>", "on the calling thread alone"),
        ],
        build: |entries| {
            let options = options::removal(entries)?;
            Ok(Step::removing(options, |module, options| remove_addrspaces_with(module, |_| 0, options)))
        },
    },
    Row {
        name: "remap-addrspaces",
        julia_name: None,
        on_functions: false,
        examples: &[
            ("remap-addrspaces<1=2;2=1;10-13=0>", "any map, applied once; all three take the same options"),
            ("remap-addrspaces<0=5;keep-code>", "functions stay where they are"),
            ("remap-addrspaces<5=0;mangled-names>", "the spaces in mangled names follow"),
        ],
        build: |entries| {
            let options = options::removal(entries)?;
            let map = options::RangeMap::take(entries)?;
            if map.sources().next().is_none() {
                return Err(entries.missing("the map is empty; write it as in remap-addrspaces<1=2;10-13=0>"));
            }
            Ok(Step::removing(options, move |module, options| {
                remove_by_table(module, map.sources(), &|space| map.get(space), options)
            }))
        },
    },
    Row {
        name: "remove-ni",
        julia_name: Some("RemoveNI"),
        on_functions: false,
        examples: &[("remove-ni", "drops `ni:` from the data layout")],
        build: |_| Ok(Step::on_module(remove_ni)),
    },
    Row {
        name: "propagate-julia-addrspaces",
        julia_name: Some("PropagateJuliaAddrspaces"),
        on_functions: true,
        examples: &[
            ("propagate-julia-addrspaces", "accesses to ordinary memory stop going through spaces 10 to 13"),
            ("propagate-julia-addrspaces<spaces=1-2>", "or through these"),
        ],
        build: |entries| {
            let special = entries.value("spaces", space_range)?.unwrap_or(JULIA_SPACES);
            Ok(Step::new(Work::OnFunction(Box::new(move |module, function| propagate_in(module, function, &special)))))
        },
    },
    Row {
        name: "narrow-addrspaces",
        julia_name: None,
        on_functions: false,
        examples: &[
            ("narrow-addrspaces", "generic pointers get the space that they point into, across calls"),
            ("narrow-addrspaces<builtins;complete>", "in OpenCL's builtins too, or else say why not"),
            ("narrow-addrspaces<generic=4;clone-limit=2>", "for any target, with fewer copies; also `no-clone`"),
        ],
        build: |entries| {
            let options = options::narrowing(entries)?;
            Ok(Step { keeps_blocks: false, ..Step::reporting(move |module| narrow_addrspaces(module, &options)) })
        },
    },
    Row {
        name: "retarget",
        julia_name: None,
        on_functions: false,
        examples: &[
            ("retarget<triple=spir64>", "to another GPU or CPU, with all that follows the target"),
            ("retarget<triple=spir64;7=1;keep-names>", "space 7 has no role, and mangled names stay; also `layout=`"),
            ("retarget<triple=x86_64;static-locals>", "work groups run one at a time, and share their local variables"),
            ("retarget<triple=x86_64;keep-signatures>", "arguments keep the types that the old target gave them"),
        ],
        build: |entries| {
            let options = options::retargeting(entries)?;
            let new_triple = Some(options.triple().into());
            Ok(Step { keeps_blocks: false, new_triple, ..Step::reporting(move |module| retarget(module, &options)) })
        },
    },
    Row {
        name: "move-globals",
        julia_name: None,
        on_functions: false,
        examples: &[
            ("move-globals<to=2;constants>", "constant variables go from space 0 to 2"),
            ("move-globals<from=1;to=3;name=tile*>", "these go from 1 to 3; all moves take `from`"),
        ],
        build: |entries| {
            let filters = Filters::take(entries, &["constants", "name"])?;
            Ok(Step::moving("move-globals", move_chosen_globals, filters, options::route(entries)?))
        },
    },
    Row {
        name: "move-functions",
        julia_name: None,
        on_functions: false,
        examples: &[("move-functions<to=1;name=isr*>", "these functions go to space 1")],
        build: |entries| {
            let filters = Filters::take(entries, &["name"])?;
            Ok(Step::moving("move-functions", move_chosen_functions, filters, options::route(entries)?))
        },
    },
    Row {
        name: "move-params",
        julia_name: None,
        on_functions: false,
        examples: &[
            ("move-params<to=1;kernels>", "the pointer parameters of GPU kernels go to space 1"),
            ("move-params<to=4;byref;function=k*>", "the `byref` parameters of these functions go to 4"),
            ("move-params<to=2;index=0;declarations>", "each first parameter, of declarations too"),
            ("move-params<to=1;address-taken=skip>", "or `refuse` or `move`: indirect callers get no wrapper"),
        ],
        build: |entries| {
            let filters = Filters::take(entries, &["kernels", "byref", "function", "index"])?;
            let (address_taken, declarations) = (options::address_taken(entries)?, entries.flag("declarations"));
            let route = options::route(entries)?.address_taken(address_taken).declarations(declarations);
            Ok(Step::moving("move-params", move_chosen_params, filters, route))
        },
    },
    Row {
        name: "move-allocas",
        julia_name: None,
        on_functions: false,
        examples: &[("move-allocas<to=5;function=k*>", "the allocas of these functions go to space 5")],
        build: |entries| {
            let filters = Filters::take(entries, &["function"])?;
            Ok(Step::moving("move-allocas", move_chosen_allocas, filters, options::route(entries)?))
        },
    },
    Row {
        name: "lower-base-pointers",
        julia_name: None,
        on_functions: false,
        examples: &[
            ("lower-base-pointers", "answers gc.get.pointer.base and .offset for space 1"),
            ("lower-base-pointers<spaces=1-3>", "for these spaces; also `through-casts`, `global-bases`, `julia`"),
        ],
        build: |entries| {
            let options = options::base_pointers(entries)?;
            Ok(Step::on_module(move |module| lower_base_pointers(module, &options)))
        },
    },
    Row {
        name: "print<base-pointers>",
        julia_name: None,
        on_functions: false,
        examples: &[
            ("print<base-pointers>", "lists each derived pointer with its base, on standard error"),
            ("print<base-pointers;julia>", "with the options above"),
        ],
        build: |entries| {
            let options = options::base_pointers(entries)?;
            Ok(Step::on_module(move |module| {
                eprint!("{}", describe_base_pointers(module, &options)?);
                Ok(false)
            }))
        },
    },
    Row {
        name: "replace-ptrs-with-ints",
        julia_name: None,
        on_functions: false,
        examples: &[
            ("replace-ptrs-with-ints", "pointers become integers"),
            ("replace-ptrs-with-ints<keep-external>", "but not in signatures that other modules can see"),
        ],
        build: |entries| {
            let options = options::integers(entries);
            Ok(Step { keeps_blocks: false, ..Step::on_module(move |module| replace_ptrs_with_ints(module, &options)) })
        },
    },
    Row {
        name: "verify-ptrs-as-ints",
        julia_name: None,
        on_functions: false,
        examples: &[("verify-ptrs-as-ints", "checks that form; it takes `keep-external` too")],
        build: |entries| {
            let options = options::integers(entries);
            Ok(Step::on_module(move |module| verify_ptrs_as_ints(module, &options).map(|()| false)))
        },
    },
];

/// The row of one element of a pipeline, and the element's options in their brackets.
fn row_of(text: &str, answers_to_julia_names: bool) -> Option<(&'static Row, String)> {
    let text = text.trim();
    let (name, bracketed) = text.split_at(text.find('<').unwrap_or(text.len()));
    // LLVM's printers share one name, and their first entry tells them apart.
    let printer = bracketed.strip_prefix('<').filter(|_| name.trim_end() == "print").map(|inside| {
        let (subject, rest) = inside.split_at(inside.find([';', '>']).unwrap_or(inside.len()));
        (format!("print<{}>", subject.trim()), format!("<{rest}"))
    });
    let (name, bracketed) = printer.unwrap_or_else(|| (name.trim_end().into(), bracketed.into()));
    let row = ROWS.iter().find(|row| row.name == name || (answers_to_julia_names && row.julia_name == Some(&name)))?;
    Some((row, bracketed))
}

/// Whether an element of a pipeline is one of our passes.
pub fn knows(text: &str) -> bool {
    row_of(text, true).is_some()
}

/// The triple that an element of a pipeline gives to the module, if it gives one.
pub fn new_triple(text: &str) -> Option<String> {
    find(text, false, false)?.ok()?.new_triple
}

/// Reads one element of a pipeline. Gives `None` if it is none of our passes.
pub fn find(text: &str, in_function: bool, answers_to_julia_names: bool) -> Option<Result<Step, Error>> {
    let (row, bracketed) = row_of(text, answers_to_julia_names)?;
    if in_function && !row.on_functions {
        return None;
    }
    let step = Entries::split(&bracketed).and_then(|mut entries| {
        let step = (row.build)(&mut entries)?;
        entries.finish().map(|()| step)
    });
    Some(step.map_err(|problem| Error::invalid(problem).in_pass(row.name)))
}

/// One line for each example of each pass.
#[cfg(feature = "cli")]
pub fn describe_passes() -> String {
    let examples = || ROWS.iter().flat_map(|row| row.examples);
    let width = examples().map(|(text, _)| text.len()).max().unwrap_or(0);
    examples().map(|(text, effect)| format!("  {text:width$}  {effect}\n")).collect()
}
