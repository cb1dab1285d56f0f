//! `move-params`.

use super::{AddressTaken, Chooser, MoveOptions, wrappers};
use crate::analysis::TakenAddresses;
use crate::analysis::describe;
use crate::analysis::{STACK_SLOTS, fixed_by_intrinsics};
use crate::llvm::{AttributeKind, Function, Instruction, Place, Type, Value};
use crate::rewrite::moves::{Choice, ParameterMove, apply_to_params, by_function};
use crate::target::{Target, parameters_off_the_stack};
use crate::{Error, Module, ValueRef};
use rustc_hash::{FxHashMap, FxHashSet};

/// Moves the pointer parameters that `wanted` picks, updates direct calls, and says whether there were any.
///
/// `wanted` sees each parameter of a definition that is in the old space, before anything changes. Indirect callers get
/// a wrapper with the old signature; see [`AddressTaken`].
///
/// # Errors
///
/// If the result would not be valid. The module is then untouched.
pub fn move_params(
    module: &mut Module,
    options: &MoveOptions,
    mut wanted: impl FnMut(ValueRef<'_>) -> bool,
) -> Result<bool, Error> {
    move_chosen_params(module, options, &mut |parameter| options.destination_if(wanted(ValueRef::new(parameter))))
}

/// [`move_params`], where `new_space` gives each parameter a space of its own, or `None` to leave it.
///
/// # Errors
///
/// If the result would not be valid. The module is then untouched.
pub fn move_params_to(
    module: &mut Module,
    options: &MoveOptions,
    mut new_space: impl FnMut(ValueRef<'_>) -> Option<u32>,
) -> Result<bool, Error> {
    move_chosen_params(module, options, &mut |parameter| Ok(new_space(ValueRef::new(parameter))))
}

pub fn move_chosen_params<'c>(
    module: &Module<'c>,
    options: &MoveOptions,
    new_space: Chooser<'_, 'c>,
) -> Result<bool, Error> {
    options.run(module, || {
        let is_offered = |function: &Function| {
            (!function.is_declaration() || (options.declarations && !function.is_reserved()))
                && !wrappers::is_wrapper(*function)
        };
        let chosen =
            options.choose(module, module.functions().filter(is_offered).flat_map(Function::arguments), new_space)?;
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
        let of_function: FxHashMap<Function, &ParameterMove> = moves.iter().map(|planned| (planned.function, planned)).collect();
        if let Some(planned) = fixed_by_intrinsics(module).find_map(|fixed| of_function.get(&fixed)) {
            return Err(planned.parameters[0].refusal(module, "an intrinsic relies on its function's signature"));
        }
        moves.iter().try_for_each(|planned| check(planned, module))?;
        moves.iter().try_for_each(|planned| check_tail_calls(planned, module, &of_function))?;
        let moved: Vec<Choice> = moves.into_iter().flat_map(|planned| planned.parameters).collect();
        wrappers::wrap(module, &wrapped);
        apply_to_params(module, &moved);
        Ok(moved)
    })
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
