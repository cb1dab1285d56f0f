//! The names of the passes: the one table that every front end reads.

use super::entries::{Entries, space_range};
use super::options;
use crate::llvm::pass_manager::FunctionWork;
use crate::passes::base_pointers::{describe_base_pointers, lower_base_pointers};
use crate::passes::moves::{holder, kernels, move_chosen_allocas, move_chosen_globals, move_chosen_params};
use crate::passes::{JULIA_SPACES, propagate::propagate_in};
use crate::{Error, Module, RemoveOptions, Report, map_julia_space, remove_addrspaces_with, remove_ni};
use crate::{replace_ptrs_with_ints, verify_ptrs_as_ints};

type ModuleWork = dyn Fn(&mut Module) -> Result<Report, Error>;

/// A pass with its options read.
pub enum Step {
    OnModule(Box<ModuleWork>),
    OnFunction(Box<FunctionWork<bool>>),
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
            Ok(Step::OnFunction(Box::new(move |module, function| propagate_in(module, function, &special))))
        },
    },
    Row {
        name: "move-globals",
        julia_name: None,
        on_functions: false,
        examples: &[
            ("move-globals<to=2;constants>", "constant variables go from space 0 to 2"),
            ("move-globals<from=1;to=3;name=tile*>", "these go from 1 to 3; all three moves take `from`"),
        ],
        build: |entries| {
            let (constants, named) = (entries.flag("constants"), options::name_filter(entries, "name")?);
            let route = options::route(entries)?;
            Ok(Step::on_module(move |module| {
                move_chosen_globals(module, &route, &mut |variable| {
                    Ok(named(variable) && (!constants || variable.as_global().is_some_and(|one| one.is_read_only())))
                })
            }))
        },
    },
    Row {
        name: "move-params",
        julia_name: None,
        on_functions: false,
        examples: &[
            ("move-params<to=1;kernels>", "the pointer parameters of GPU kernels go to space 1"),
            ("move-params<to=4;byref;function=k*>", "the `byref` parameters of these functions go to 4"),
            ("move-params<to=1;address-taken=skip>", "or `refuse`: for functions that may be called indirectly"),
        ],
        build: |entries| {
            let (only_kernels, byref) = (entries.flag("kernels"), entries.flag("byref"));
            let (named, address_taken) = (options::name_filter(entries, "function")?, options::address_taken(entries)?);
            let route = options::route(entries)?.address_taken(address_taken);
            Ok(Step::on_module(move |module| {
                let kernels = only_kernels.then(|| kernels(module));
                move_chosen_params(module, &route, &mut |parameter| {
                    let function = holder(parameter);
                    Ok(named(function.value())
                        && kernels.as_ref().is_none_or(|kernels| kernels.contains(&function))
                        && (!byref || function.parameter_has(parameter.argument_index(), "byref")))
                })
            }))
        },
    },
    Row {
        name: "move-allocas",
        julia_name: None,
        on_functions: false,
        examples: &[("move-allocas<to=5;function=k*>", "the allocas of these functions go to space 5")],
        build: |entries| {
            let (named, route) = (options::name_filter(entries, "function")?, options::route(entries)?);
            Ok(Step::on_module(move |module| {
                move_chosen_allocas(module, &route, &mut |alloca| Ok(named(holder(alloca).value())))
            }))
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
            Ok(Step::on_module(move |module| replace_ptrs_with_ints(module, &options)))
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

/// Reads one element of a pipeline. Gives `None` if it is none of our passes.
pub fn find(text: &str, in_function: bool, answers_to_julia_names: bool) -> Option<Result<Step, Error>> {
    let text = text.trim();
    let (name, bracketed) = text.split_at(text.find('<').unwrap_or(text.len()));
    // LLVM's printers share one name, and their first entry tells them apart.
    let printer = bracketed.strip_prefix('<').filter(|_| name.trim_end() == "print").map(|inside| {
        let (subject, rest) = inside.split_at(inside.find([';', '>']).unwrap_or(inside.len()));
        (format!("print<{}>", subject.trim()), format!("<{rest}"))
    });
    let (name, bracketed) = printer.as_ref().map_or((name.trim_end(), bracketed), |(name, rest)| (name, rest));
    let row = ROWS.iter().find(|row| row.name == name || (answers_to_julia_names && row.julia_name == Some(name)))?;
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
#[cfg(feature = "cli")]
pub fn describe_passes() -> String {
    let examples = || ROWS.iter().flat_map(|row| row.examples);
    let width = examples().map(|(text, _)| text.len()).max().unwrap_or(0);
    examples().map(|(text, effect)| format!("  {text:width$}  {effect}\n")).collect()
}
