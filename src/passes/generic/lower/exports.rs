//! Keeps lowered code apart from code that is not lowered. A function that such code must not call becomes local, so
//! that the link fails.

use super::homes::refusal;
use super::memories::Memories;
use super::options::LowerOptions;
use super::plan::Setting;
use crate::Error;
use crate::analysis::describe;
use crate::analysis::generic::{Crossing, Leaves, Neighbour, Surroundings, find_crossing};
use crate::graph::Reach;
use crate::llvm::{AttributeList, Function, Global, Value};
use crate::targets::{Generic, is_host_entry, kernels};

const WHOLE_PROGRAM: &str = "say that nothing else calls into the module with the option `whole-program`";
const DECLARATIONS: &str = "lower the other modules too with the option `declarations`";

/// The functions and their aliases that other modules can call, and that no host does.
fn exported_functions<'c>(generic: Generic<'_, 'c>, options: &LowerOptions) -> Vec<Global<'c>> {
    let (module, kernels) = (generic.target.module(), kernels(generic.target.module()));
    let functions =
        module.definitions().filter(|&function| !is_host_entry(function, &kernels)).map(|function| *function);
    let symbols = functions.chain(module.aliases().filter(|alias| alias.value_type().is_function()));
    symbols.filter(|symbol| !(symbol.is_local() || options.declarations || options.whole_program)).collect()
}

fn hide(symbol: Global) {
    symbol.make_local();
    symbol.share_comdat(None);
}

/// Hides the functions whose signature changes, and the tables of them. Says whether there were any.
pub fn hide_changing<'c>(generic: Generic<'_, 'c>, options: &LowerOptions) -> Result<bool, Error> {
    let (module, leaves) = (generic.target.module(), Leaves::new(generic.target.module(), generic.space));
    let changes = |symbol: &Global<'c>| {
        let list = symbol.as_function().and_then(|function| function.attributes().list());
        let copied = list.map_or(Vec::new(), AttributeList::type_attributes).into_iter().map(|attribute| attribute.ty);
        symbol.value_type().is_function()
            && copied.chain(symbol.value_type().subtypes().iter().copied()).any(|ty| leaves.count(ty) > 0)
    };
    let (mut hidden, mut tables) = (exported_functions(generic, options), Reach::default());
    hidden.retain(changes);
    let is_table = |variable: &Global<'c>| {
        let is_shared =
            !(variable.is_local() || variable.is_reserved() || options.declarations || options.whole_program);
        variable.initializer().filter(|_| is_shared).is_some_and(|content| {
            tables.from(content, |constant: Value<'c>, parts| {
                parts.extend(constant.parts());
                constant.as_global().as_ref().is_some_and(changes)
            })
        })
    };
    hidden.extend(module.variables().filter(is_table));

    let must_stay =
        |symbol: &&Global| symbol.is_interposable() || !(symbol.value_type().is_function() || symbol.is_read_only());
    if let Some(symbol) = hidden.iter().find(must_stay) {
        let reason = format!(
            "other modules may replace it, or pass it generic pointers that have no tag. Make it internal, {WHOLE_PROGRAM}, or {DECLARATIONS}"
        );
        return Err(refusal(generic, symbol.value(), &reason));
    }
    hidden.iter().copied().for_each(hide);
    Ok(!hidden.is_empty())
}

/// A module with kernels is there for those, and no other module needs its copy of an inline function.
fn dispensable<'c>(generic: Generic<'_, 'c>, options: &LowerOptions) -> Vec<Global<'c>> {
    let (mut symbols, has_kernels) =
        (exported_functions(generic, options), !kernels(generic.target.module()).is_empty());
    symbols.retain(|symbol| !symbol.is_interposable() && (has_kernels || symbol.is_equivalent_copy()));
    symbols
}

pub fn hide_dispensable(generic: Generic, options: &LowerOptions) {
    dispensable(generic, options).into_iter().for_each(hide);
}

/// Refuses if a pointer may cross to code that is not lowered. Says whether it takes `hide_dispensable` to prevent that.
pub fn check<'c>(setting: Setting<'_, 'c>) -> Result<bool, Error> {
    let (generic, options) = (setting.memories.generic, setting.options);
    let crossing_with = |options: &LowerOptions, hidden: &[Global<'c>]| {
        let hidden: rustc_hash::FxHashSet<Global> = hidden.iter().copied().collect();
        let behind_imports = if options.declarations { Neighbour::Lowered } else { Neighbour::NotLowered };
        let around = Surroundings {
            behind_imports,
            behind_export: &|symbol| match options.whole_program || hidden.contains(&symbol) {
                true => Neighbour::Nobody,
                false => behind_imports,
            },
            behind_buffers: if options.whole_program { Neighbour::Nobody } else { behind_imports },
            may_have_tag: &|function, value| {
                setting.memories.within(setting.spaces.of(function, value)).any(Memories::is_tagged)
            },
            has_one_memory: setting.memories.homes.is_cpu,
        };
        find_crossing(generic, setting.spaces.leaves(), &around)
    };
    if setting.spaces.graphs.iter().all(|graph| graph.nodes.is_empty()) && !options.declarations {
        return Ok(false);
    }
    if crossing_with(options, &[]).is_none() {
        return Ok(false);
    }
    let hidden = dispensable(generic, options);
    let Some(crossing) = crossing_with(options, &hidden) else { return Ok(true) };
    let ways_out =
        [(options.clone().whole_program(true), WHOLE_PROGRAM), (options.clone().declarations(true), DECLARATIONS)];
    let working = ways_out.into_iter().filter(|(options, _)| crossing_with(options, &hidden).is_none());
    Err(crossing_refusal(generic, &crossing, &working.map(|(_, text)| text).collect::<Vec<_>>()))
}

/// `ways_out` are the options that would end it.
fn crossing_refusal<'c>(generic: Generic<'_, 'c>, crossing: &Crossing<'c>, ways_out: &[&str]) -> Error {
    const LISTED: usize = 5;
    let mut seen = rustc_hash::FxHashSet::default();
    let gates: Vec<Value> = crossing.gates.iter().copied().filter(|&gate| seen.insert(gate)).collect();
    let names: Vec<String> = gates.iter().take(LISTED).map(|&gate| describe(generic.target.module(), gate)).collect();
    let is_missing = |function: Function| function.is_declaration() && !generic.target.provides(function);
    let reason = format!(
        "through memory, a number or a callback, a generic pointer there may {} code that knows of no tags. The module \
         meets such code in {}{}. Give that code pointers in named spaces{}{}",
        if crossing.is_leaving { "reach" } else { "come from" },
        names.join(", "),
        if gates.len() > LISTED { " and more" } else { "" },
        if gates.iter().any(|gate| gate.as_function().is_some_and(is_missing)) { ", or link it in first" } else { "" },
        ways_out.iter().map(|text| format!(", or {text}")).collect::<String>(),
    );
    refusal(generic, crossing.value, &reason)
}
