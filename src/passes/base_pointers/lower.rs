//! `lower-base-pointers` and `print<base-pointers>`.

use super::BasePointerOptions;
use super::measure::Measures;
use super::twins::Twins;
use crate::Report;
use crate::analysis::direct_calls;
use crate::graph::post_order;
use crate::llvm::{Arithmetic, Builder, Function, Instruction, Value};
use crate::passes::declare::{Configured, Declaration};
use crate::passes::{prepare, run_pass};
use crate::rewrite::claims::{Change, revise};
use crate::{Error, Module};
use rustc_hash::FxHashSet;

pub const PASS: Declaration = Declaration::new(
    "lower-base-pointers",
    "answers `gc.get.pointer.base` and `.offset`",
    "base-pointers.md",
    |entries| {
        let options = BasePointerOptions::read(entries);
        let lower = move |module: &mut Module| lower_base_pointers(module, &options).map(Report::of_change);
        Ok(Configured::new(lower).keeping_blocks(true))
    },
);

pub const PRINTER: Declaration = Declaration::new(
    "print<base-pointers>",
    "lists each derived pointer with its base",
    "base-pointers.md",
    |entries| {
        let options = BasePointerOptions::read(entries);
        Ok(Configured::new(move |module| {
            eprint!("{}", describe_base_pointers(module, &options)?);
            Ok(Report::default())
        }))
    },
);

const BASE: &str = "llvm.experimental.gc.get.pointer.base";
const OFFSET: &str = "llvm.experimental.gc.get.pointer.offset";

/// Replaces each call of `llvm.experimental.gc.get.pointer.base` or `.offset` with the inferred value, and says whether
/// there was any.
///
/// # Errors
///
/// If a call asks about a pointer that is not collected, or whose base cannot be known. The module is then untouched.
pub fn lower_base_pointers(module: &mut Module, options: &BasePointerOptions) -> Result<bool, Error> {
    run_pass(module, || lower(module, options))
}

fn lower(module: &Module, options: &BasePointerOptions) -> Result<bool, Error> {
    let is_query = |name: &str| name == BASE || name == OFFSET;
    let declarations: Vec<Function> =
        module.functions().filter(|function| function.intrinsic().is_some_and(|id| is_query(id.base_name()))).collect();
    let askers: FxHashSet<Function> =
        declarations.iter().flat_map(|query| query.uses()).filter_map(|slot| slot.user().parent_function()).collect();

    let mut work = Vec::new();
    for function in module.functions().filter(|function| askers.contains(function)) {
        let mut calls: Vec<Instruction> =
            function.instructions().filter(|call| is_query(call.intrinsic_name())).collect();
        let mut twins = Twins::new(function, options.clone());
        let mut plan = || {
            calls.iter().try_for_each(|call| twins.check_query(call.operand(0)))?;
            let measures = Measures::new(module, function, &mut calls, options)?;
            calls.iter().try_for_each(|call| twins.check(call.operand(0))).map(|()| measures)
        };
        let measures = plan().map_err(|problem| problem.into_error(module))?;
        work.push((twins, calls, measures));
    }

    for (mut twins, calls, measures) in work {
        // The analysis knows the calls as pointers, so they stay until all are answered.
        let mut answers: Vec<(Instruction, Value)> =
            calls.into_iter().map(|call| (call, answer(call, twins.base_of(call.operand(0))))).collect();
        answers.extend(measures.answers());
        answers.iter().for_each(|&(call, answer)| call.bequeath(answer));
        Instruction::erase_all(&answers.iter().map(|&(call, _)| call).collect::<Vec<_>>());
    }
    if !askers.is_empty() {
        reveal_uses(askers.iter().copied());
        declarations.into_iter().filter(|query| !query.is_used()).for_each(Function::erase);
    }
    Ok(!askers.is_empty())
}

/// LLVM declares that a query neither keeps nor reads its pointer, and infers the same of parameters that lead to one.
fn reveal_uses<'c>(askers: impl Iterator<Item = Function<'c>>) {
    for function in post_order(askers, |callee| direct_calls(callee).map(|call| call.function())) {
        for holder in direct_calls(function).map(|call| call.attributes()).chain([function.attributes()]) {
            revise(holder, |place| Change::USES.only_if(place.parameter_index().is_some()));
        }
    }
}

fn answer<'c>(call: Instruction<'c>, base: Value<'c>) -> Value<'c> {
    let (builder, pointer) = (Builder::before(call), call.operand(0));
    if call.intrinsic_name() == BASE {
        return builder.cast(base, call.ty());
    }
    // Numbers from different address spaces need not be comparable.
    let base =
        if base.ty().scalar_space() == pointer.ty().scalar_space() { base } else { builder.cast(base, pointer.ty()) };
    let offset = builder.arithmetic(Arithmetic::Sub, builder.cast(pointer, call.ty()), builder.cast(base, call.ty()));
    offset.take_name(call.value());
    offset
}

/// A line for each derived pointer, with its base.
fn describe_base_pointers(module: &Module, options: &BasePointerOptions) -> Result<String, Error> {
    prepare(module)?;
    // All values are spelled at once, because each call numbers the whole module.
    let (mut values, mut endings) = (Vec::new(), Vec::new());
    for function in module.definitions() {
        let mut twins = Twins::new(function, options.clone());
        let pointers = function.instructions().map(Instruction::value).filter(|value| options.collects(value.ty()));
        for pointer in pointers {
            if twins.is_derived(pointer) {
                let (base, ending) = match (twins.check(pointer), twins.existing_base_of(pointer)) {
                    (_, Ok(base)) => (base, ""),
                    (Ok(()), Err(node)) => (node.value(), ".base (a twin, not inserted)"),
                    (Err(_), Err(node)) => (node.value(), ".base (cannot be inferred)"),
                };
                values.extend([function.value(), pointer, base]);
                endings.push(ending);
            }
        }
    }
    let names = module.spell(&values);
    let lines = names.chunks_exact(3).zip(endings);
    Ok(lines.map(|(names, ending)| format!("{}: derived {} base {}{ending}\n", names[0], names[1], names[2])).collect())
}
