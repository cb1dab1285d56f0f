//! The refusals that concern more than one instruction.

use super::constants;
use super::homes::refusal;
use super::integers::changed_struct;
use super::memories::{Memories, Memory};
use super::plan::{Plan, Setting, Step, not_lowered};
use crate::Error;
use crate::analysis::generic::{Cause, Graph};
use crate::analysis::{
    Flow, Mentions, TakenAddresses, address_operands, flow_of, intrinsic_calls, is_difference_operand,
};
use crate::analysis::{behind_casts, direct_calls};
use crate::llvm::Call;
use crate::llvm::{Function, Instruction, Opcode, Value, ValueKind};
use crate::passes::generic::leftovers::{self, Leftover, Reason};
use crate::targets::kernels;
use rustc_hash::{FxHashMap, FxHashSet};

pub fn check<'c>(setting: Setting<'_, 'c>, plans: &[Plan<'c>]) -> Result<(), Error> {
    let (generic, module) = (setting.memories.generic, setting.memories.generic.target.module());
    constants::check_globals(setting.memories)?;
    check_declarations(setting)?;
    // The back end fills a `va_list` with real generic pointers, and wants `localescape` in the entry block.
    let fixed = intrinsic_calls(module, |name| name == "llvm.va_start" || name == "llvm.localescape");
    if let Some(call) = fixed.iter().find(|_| plans.iter().any(|plan| !plan.steps.is_empty())) {
        return Err(refusal(
            generic,
            call.value(),
            "the back end lowers this intrinsic in its own way. Expand it first",
        ));
    }
    if let Some(ty) = changed_struct(setting.memories) {
        let (bits, name) = (
            generic.target.pointer_layout(generic.space).bits,
            String::from_utf8_lossy(&ty.struct_name()).into_owned(),
        );
        return Err(Error::refused(format!(
            "cannot lower the struct '{name}': the data layout aligns a generic pointer and an i{bits} differently, so \
             its fields would move. Give the module its target's layout, which has `i{bits}:{bits}`"
        )));
    }
    if setting.is_logical { check_logical(setting, plans) } else { Ok(()) }
}

/// The plans have dealt with the generic pointers that direct calls pass. They can also be in a struct, or in a callback.
fn check_declarations<'c>(setting: Setting<'_, 'c>) -> Result<(), Error> {
    let (generic, mut taken) = (setting.memories.generic, TakenAddresses::default());
    let mut mentions = Mentions::new(|space| space == generic.space);
    for global in generic.target.module().globals().filter(|global| global.is_declaration() && global.is_used()) {
        let is_of_target = global.as_function().is_some_and(|function| generic.target.provides(function));
        let is_shared = match global.as_function().filter(|function| !function.is_reserved()) {
            Some(function) => {
                let mut arguments = direct_calls(function).flat_map(Call::arguments).map(behind_casts);
                let takes_generic = |function: Function<'c>| setting.takes_or_gives_generic(function.value_type());
                (takes_generic(function) && taken.include(function))
                    || function.attributes().list().is_some_and(|list| mentions.in_attributes(list))
                    || arguments.any(|argument| argument.as_function().is_some_and(takes_generic))
            }
            None => global.as_function().is_none() && mentions.in_type(global.value_type()),
        };
        if is_shared && (is_of_target || !setting.options.declarations) {
            return Err(refusal(generic, global.value(), not_lowered(is_of_target)));
        }
    }
    Ok(())
}

fn check_logical<'c>(setting: Setting<'_, 'c>, plans: &[Plan<'c>]) -> Result<(), Error> {
    let (module, mut found) = (setting.memories.generic.target.module(), Vec::new());
    let kernels = kernels(module);
    let is_struct =
        |own: Value| own.ty().is_aggregate() || own.function().attributes().passed_type(own.argument_index()).is_some();
    let takes_structs = kernels.iter().flat_map(|kernel| kernel.arguments()).any(is_struct);
    for (graph, plan) in setting.spaces.graphs.iter().zip(plans) {
        let (function, steps): (_, FxHashMap<_, _>) =
            (graph.function, plan.steps.iter().map(|(user, step)| (*user, step)).collect());
        let sources =
            unfollowed_sources(setting, graph, &kernels).map(|(value, cause)| (value, value, Reason::Unknown(cause)));
        let uses = graph.users.iter().flat_map(|&user| {
            unfollowed_operands(setting, graph, user, steps.get(&user).copied(), takes_structs)
                .map(move |value| (value, user.value(), Reason::of_use(user)))
        });
        found.extend(sources.chain(uses).map(|(value, place, reason)| Leftover { function, value, place, reason }));
    }
    if found.is_empty() {
        return Ok(());
    }
    let form = match setting.options.logical {
        true => "the logical form",
        false => "the logical form, which is needed because a generic pointer has no room for a tag",
    };
    Err(Error::refused(format!(
        "cannot lower to {form}: {}. There a generic pointer can only be in registers and in stack slots that its own \
         function keeps to itself",
        leftovers::first_few(&leftovers::describe(module, found.iter()))
    )))
}

/// The pointers that have no twins to start from.
fn unfollowed_sources<'c>(
    setting: Setting<'_, 'c>,
    graph: &Graph<'c>,
    kernels: &FxHashSet<Function<'c>>,
) -> impl Iterator<Item = (Value<'c>, Cause<'c>)> {
    let generic = setting.memories.generic;
    let can_get_twins = !kernels.contains(&graph.function) && !graph.function.value_type().is_variadic();
    graph.nodes.iter().enumerate().filter_map(move |(id, node)| {
        let (value, set) = (node.value, setting.spaces.of_node(graph.function, id as u32));
        let has_other_layout = setting.memories.within(set).any(|memory| !generic.has_same_layout(memory.space));
        let cause = match (node.start, value.kind()) {
            (_, ValueKind::Argument | ValueKind::Function) if !can_get_twins => {
                Cause::Hidden("is in the signature of a kernel or of a variadic function")
            }
            // Narrowing may leave a generic field in the type of a stack object.
            _ if graph.is_idle_cell(id as u32) => return None,
            (Err(cause), _) if setting.spaces.leaves().is_too_large(value.ty()) => cause,
            _ if node.needs_same_bits => Cause::Hidden("is masked with more than an alignment"),
            _ if node.needs_same_layout && has_other_layout => {
                Cause::Hidden("holds a pointer that is moved as part of an aggregate, whose layout would change")
            }
            (Ok(_), _) | (_, ValueKind::Argument) => return None,
            _ if value.is_constant() || flow_of(value) == Flow::SpaceCast => return None,
            _ if value.as_call().is_some_and(|call| call.intrinsic().is_none()) => return None,
            (Err(cause), _) => cause,
        };
        Some((value, cause))
    })
}

/// Whether an operand that may be global is called, or compared with a function. A host's struct may hold the address of
/// one, which narrowing takes for a global pointer, and which has no twin for code.
fn needs_code<'c>(
    setting: Setting<'_, 'c>,
    graph: &Graph<'c>,
    user: Instruction<'c>,
    step: Option<&Step>,
    index: u32,
) -> bool {
    let (global, code) = (setting.memories.global(), setting.memories.code());
    let may_be_in = |index, memory: Memory| setting.spaces.of(graph.function, user.operand(index)).has(memory.bit);
    may_be_in(index, global)
        && match step {
            Some(Step::Call) => index + 1 == user.operand_count(),
            Some(Step::Compare) => !Memories::is_tagged(code) && code != global && may_be_in(1 - index, code),
            _ => false,
        }
}

/// The operands, or the result, whose twins would be left behind.
fn unfollowed_operands<'c>(
    setting: Setting<'_, 'c>,
    graph: &Graph<'c>,
    user: Instruction<'c>,
    step: Option<&Step>,
    takes_structs: bool,
) -> impl Iterator<Item = Value<'c>> + use<'c> {
    let call = user.as_call();
    let can_pass_twins = call
        .is_some_and(|call| call.opcode() == Opcode::Call && !call.closes_block() && !call.signature().is_variadic());
    let is_fine = |index: u32| match (step, user.opcode()) {
        _ if takes_structs && needs_code(setting, graph, user, step, index) => false,
        _ if graph.carriers.contains(&user) || is_difference_operand(user.value()) => true,
        _ if user.intrinsic_name() == "llvm.fake.use" => true,
        (Some(Step::Call), _) => can_pass_twins || index + 1 == user.operand_count(),
        (Some(Step::Access(access)), _) if access.addresses.iter().any(|&(address, _)| address == index) => true,
        (Some(Step::Lanes { .. }), _) => address_operands(user).iter().any(|&(address, _)| address == index),
        (Some(Step::Printed(_)), _) => true,
        // Null is 0 in both forms.
        (_, Opcode::Store) => graph.cells.contains_key(&user) || user.operand(index).kind() == ValueKind::Null,
        (_, Opcode::Ret) => {
            !graph.function.value_type().is_variadic() && !user.previous().is_some_and(Instruction::closes_block)
        }
        (Some(Step::Access(_)) | None, _) => false,
        _ => true,
    };
    let operands =
        (0..).zip(user.operands()).filter(|&(index, operand)| setting.holds_generic(operand.ty()) && !is_fine(index));
    let is_stuck = matches!(step, Some(Step::Call)) && !can_pass_twins && setting.holds_generic(user.ty());
    operands.map(|(_, operand)| operand).chain(is_stuck.then_some(user.value())).collect::<Vec<_>>().into_iter()
}
