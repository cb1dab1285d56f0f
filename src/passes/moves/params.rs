//! `move-params`.

use super::selection::Selection;
use super::{AddressTaken, MoveOptions, copies, wrappers};
use crate::analysis::TakenAddresses;
use crate::analysis::describe;
use crate::analysis::{STACK_SLOTS, fixed_by_intrinsics};
use crate::llvm::{AttributeKind, Function, Instruction, Opcode, Place, Type, Use, Value};
use crate::rewrite::guard_null_for_observers;
use crate::rewrite::moves::{Choice, ParameterMove, apply_to_params, by_function};
use crate::targets::{Role, Target, kernels, parameters_off_the_stack};
use crate::{Error, Module};
use rustc_hash::{FxHashMap, FxHashSet};

pub fn run<'c>(
    module: &Module<'c>,
    options: &MoveOptions,
    selection: &mut Selection<'_, 'c>,
) -> Result<Vec<Choice<'c>>, Error> {
    let is_offered = |function: &Function| {
        (!function.is_declaration() || (options.declarations && !function.is_reserved()))
            && !wrappers::is_wrapper(*function)
    };
    let chosen = selection.choose(module.functions().filter(is_offered).flat_map(Function::arguments))?;
    let (mut moves, mut wrapped, mut taken) = (Vec::new(), Vec::new(), TakenAddresses::default());
    for parameters in by_function(&chosen) {
        let function = parameters[0].value.function();
        let refuse = |reason: &str| {
            Err(parameters[0].refusal(module, &format!("the function's address is taken, and {reason}")))
        };
        match options.address_taken {
            AddressTaken::Move => {}
            _ if !taken.include(function) => {}
            AddressTaken::Skip => continue,
            AddressTaken::Refuse => return refuse("indirect callers cannot be updated"),
            AddressTaken::Wrap => match wrappers::obstacle(function, options.declarations) {
                Some(obstacle) => {
                    return refuse(&format!(
                        "no wrapper can serve its indirect callers, since {obstacle}; see the option `address-taken`"
                    ));
                }
                None => wrapped.push(function),
            },
        }
        moves.push(ParameterMove::new(module, parameters));
    }
    let of_function: FxHashMap<Function, &ParameterMove> =
        moves.iter().map(|planned| (planned.function, planned)).collect();
    if let Some(planned) = fixed_by_intrinsics(module).find_map(|fixed| of_function.get(&fixed)) {
        return Err(planned.parameters[0].refusal(module, "an intrinsic relies on its function's signature"));
    }
    moves.iter().try_for_each(|planned| check(planned, module))?;
    moves.iter().try_for_each(|planned| check_tail_calls(planned, module, &of_function))?;
    let moved: Vec<Choice> = moves.into_iter().flat_map(|planned| planned.parameters).collect();
    let copied = if options.copy { copies::plan(module, &moved)? } else { Vec::new() };
    wrappers::wrap(module, &wrapped);
    copied.iter().for_each(|copy| copy.divert_users());
    apply_to_params(module, &moved);
    keep_nulls(module, &moved);
    copied.iter().for_each(|copy| copy.fill());
    if !copied.is_empty() {
        copies::forget_constant_memory(module);
    }
    Ok(moved)
}

/// A caller may pass null, which the cast back must not lose. A host has no null for such a memory.
fn keep_nulls<'c>(module: &Module<'c>, moved: &[Choice<'c>]) {
    let (target, kernels) = (Target::of(module), kernels(module));
    let may_lose_null =
        |choice: &&Choice<'c>| target.cast_loses_null(choice.to) && !kernels.contains(&choice.value.function());
    let users = moved.iter().filter(may_lose_null).flat_map(|choice| choice.value.uses()).map(Use::user);
    let is_cast_back = |user: &Instruction| {
        user.opcode() == Opcode::AddrSpaceCast && user.ty().scalar_space() == target.space_for(Role::Generic)
    };
    let casts: Vec<Instruction> = users.filter_map(Value::as_instruction).filter(is_cast_back).collect();
    casts.into_iter().for_each(|cast| guard_null_for_observers(target, cast));
}

fn check<'c>(planned: &ParameterMove<'c>, module: &Module<'c>) -> Result<(), Error> {
    let (target, refuse) = (Target::of(module), |choice: Choice<'c>, reason: &str| Err(choice.refusal(module, reason)));
    let mut other_users = planned.function.uses().filter(|&slot| !planned.function.is_called_by(slot));
    if planned.new_function_type() != planned.function.ty()
        && other_users.any(|slot| slot.user().as_call().is_some_and(|call| call.has_bundle("clang.arc.attachedcall")))
    {
        return refuse(planned.parameters[0], "a `clang.arc.attachedcall` fixes its function's type");
    }

    let holders = planned.calls.iter().map(|call| call.attributes()).chain([planned.function.attributes()]);
    let lists: Vec<_> = holders.filter_map(|holder| holder.list()).collect();
    let with = |name: &'static str| {
        let (kind, lists) = (AttributeKind::named(name), &lists);
        let has_it = move |place: Place| lists.iter().any(|list| list.has(place, kind));
        planned
            .parameters
            .iter()
            .copied()
            .filter(move |parameter| has_it(Place::parameter(parameter.value.argument_index())))
    };
    for attribute in STACK_SLOTS {
        if let Some(parameter) = with(attribute).next() {
            return refuse(parameter, &format!("a `{attribute}` slot cannot be cast"));
        }
    }
    if let Some(parameter) = with("byval").find(|parameter| !target.allows_byval_in(parameter.to)) {
        return refuse(parameter, "this target keeps a `byval` copy in private memory");
    }
    let byrefs: FxHashSet<Value> = parameters_off_the_stack(planned.function).collect();
    match planned
        .parameters
        .iter()
        .find(|parameter| byrefs.contains(&parameter.value) && parameter.to == target.stack_space())
    {
        Some(&parameter) => refuse(parameter, "a kernel's `byref` must stay apart from the stack"),
        None => Ok(()),
    }
}

/// The two sides of a `musttail` call must keep parameters of matching spaces.
fn check_tail_calls<'c>(
    planned: &ParameterMove<'c>,
    module: &Module<'c>,
    of_function: &FxHashMap<Function<'c>, &ParameterMove<'c>>,
) -> Result<(), Error> {
    let new_spaces = |function: Option<Function<'c>>, old: Type<'c>| {
        let other = function.and_then(|function| of_function.get(&function));
        other.map_or(old, |other| other.change.signature).subtypes().iter().map(|ty| ty.space())
    };
    let own_calls = planned.function.instructions().filter_map(|instruction: Instruction<'c>| instruction.as_call());
    for call in own_calls.chain(planned.calls.iter().copied()).filter(|call| call.needs_matching_parameters()) {
        let caller = call.function();
        if !new_spaces(Some(caller), caller.value_type()).eq(new_spaces(call.direct_callee(), call.signature())) {
            let call = describe(module, call.value());
            let reason = format!("both sides of the `musttail` call {call} must move alike");
            return Err(planned.parameters[0].refusal(module, &reason));
        }
    }
    Ok(())
}
