//! `move-params`.

use super::{AddressTaken, Chooser, MoveOptions, holder, move_local};
use crate::analysis::{Flow, TakenAddresses, called_by_intrinsics, calls_seen_through, direct_calls, flow_of};
use crate::llvm::{AttributeKind, Builder, Call, Function, Instruction, Place, Type, Value};
use crate::passes::{definitions, describe};
use crate::retype::{
    NewForm, NullAfterCast, SignatureChange, forget_changed_variants, retype_behind_casts, settle_if_direct,
};
use crate::target::{Target, parameters_off_the_stack, restate_metal_spaces};
use crate::{Error, Module, ValueRef};
use rustc_hash::FxHashMap;

/// The attributes that make a parameter the caller's very stack slot, which a cast would hide.
const STACK_SLOTS: [&str; 3] = ["swifterror", "inalloca", "preallocated"];

/// Moves the pointer parameters that `wanted` picks, updates direct calls, and says whether there were any.
///
/// `wanted` sees each parameter of a definition that is in the old space, before anything changes. Indirect callers
/// cannot be updated; see [`AddressTaken`].
///
/// # Errors
///
/// If the result would not be valid. The module is then untouched.
pub fn move_params(
    module: &mut Module,
    options: &MoveOptions,
    mut wanted: impl FnMut(ValueRef<'_>) -> bool,
) -> Result<bool, Error> {
    move_chosen_params(module, options, &mut |parameter| Ok(wanted(ValueRef::new(parameter))))
}

/// The move of some parameters of one function.
struct Move<'c> {
    function: Function<'c>,
    parameters: Vec<Value<'c>>,
    change: SignatureChange<'c>,
    calls: Vec<Call<'c>>,
}

pub fn move_chosen_params<'c>(
    module: &Module<'c>,
    options: &MoveOptions,
    wanted: Chooser<'_, 'c>,
) -> Result<bool, Error> {
    options.run(module, || {
        let chosen = options.choose(module, definitions(module).flat_map(Function::arguments), wanted)?;
        let (mut moves, mut taken) = (Vec::new(), TakenAddresses::default());
        for parameters in chosen.chunk_by(|&first, &second| holder(first) == holder(second)) {
            let function = holder(parameters[0]);
            match options.address_taken {
                AddressTaken::Skip if taken.include(function) => continue,
                AddressTaken::Refuse if taken.include(function) => {
                    let reason = "the function's address is taken, and indirect callers cannot be updated";
                    return Err(options.refusal(module, parameters[0], reason));
                }
                _ => moves.push(Move::new(module, parameters, options)),
            }
        }
        let of_function: FxHashMap<Function, &Move> = moves.iter().map(|planned| (planned.function, planned)).collect();
        let seen_through = calls_seen_through(module).into_iter().filter_map(Call::direct_callee);
        if let Some(planned) =
            called_by_intrinsics(module).chain(seen_through).find_map(|fixed| of_function.get(&fixed))
        {
            return Err(options.refusal(
                module,
                planned.parameters[0],
                "an intrinsic relies on its function's signature",
            ));
        }
        moves.iter().try_for_each(|planned| planned.check(module, options))?;
        moves.iter().try_for_each(|planned| planned.check_tail_calls(module, &of_function, options))?;

        let new_types = moves.iter().map(|planned| (planned.function.value(), planned.new_function_type()));
        retype_behind_casts(module, &new_types.collect::<Vec<_>>());
        moves.iter().for_each(|planned| planned.apply_inside(options.to));
        moves.iter().for_each(|planned| planned.apply_to_calls(module));
        forget_changed_variants(module);
        restate_metal_spaces(module, |kernel, index, stated| {
            let has_moved = of_function.get(&kernel).is_some_and(|planned| planned.change.changes_argument(index));
            if has_moved { options.to } else { stated }
        });
        Ok(!moves.is_empty())
    })
}

impl<'c> Move<'c> {
    fn new(module: &Module<'c>, parameters: &[Value<'c>], options: &MoveOptions) -> Self {
        let function = holder(parameters[0]);
        let mut new_types = vec![None; function.value_type().subtypes().len() - 1];
        for parameter in parameters {
            new_types[parameter.argument_index()] = Some(parameter.ty().in_space(options.to));
        }
        let form = NewForm::Pointers(match Target::of(module) {
            target if target.cast_keeps_null(options.from, options.to) => NullAfterCast::Kept,
            target if target.null_is_all_ones(options.to) => NullAfterCast::AllOnes,
            _ => NullAfterCast::Unknown,
        });
        let change = SignatureChange::new(function.value_type(), form, None, new_types);
        Self { function, parameters: parameters.to_vec(), change, calls: direct_calls(function).collect() }
    }

    fn new_function_type(&self) -> Type<'c> {
        self.function.ty().pointing_to(self.change.signature)
    }

    fn check(&self, module: &Module<'c>, options: &MoveOptions) -> Result<(), Error> {
        let (target, refuse) = (Target::of(module), |value, reason: &str| Err(options.refusal(module, value, reason)));
        let mut other_users = self.function.uses().filter(|&slot| !self.function.is_called_by(slot));
        if self.new_function_type() != self.function.ty()
            && other_users
                .any(|slot| slot.user().as_call().is_some_and(|call| call.has_bundle("clang.arc.attachedcall")))
        {
            return refuse(self.parameters[0], "a `clang.arc.attachedcall` fixes its function's type");
        }

        let holders = self.calls.iter().map(|call| call.holder()).chain([self.function.holder()]);
        let lists: Vec<_> = holders.filter_map(|holder| holder.attributes()).collect();
        let first_with = |name: &str| {
            let kind = AttributeKind::named(name);
            let has_it = |place: Place| lists.iter().any(|list| list.has(place, kind));
            self.parameters.iter().copied().find(|parameter| has_it(Place::parameter(parameter.argument_index())))
        };
        for attribute in STACK_SLOTS {
            if let Some(parameter) = first_with(attribute) {
                return refuse(parameter, &format!("a `{attribute}` slot cannot be cast"));
            }
        }
        if !target.allows_byval_in(options.to)
            && let Some(parameter) = first_with("byval")
        {
            return refuse(parameter, "this target keeps a `byval` copy in private memory");
        }
        let mut byrefs = parameters_off_the_stack(self.function).filter(|_| options.to == target.stack_space());
        match byrefs.find(|byref| self.change.changes_argument(byref.argument_index())) {
            Some(parameter) => refuse(parameter, "a kernel's `byref` must stay apart from the stack"),
            None => Ok(()),
        }
    }

    /// The two sides of a `musttail` call must keep parameters of matching spaces.
    fn check_tail_calls(
        &self,
        module: &Module<'c>,
        of_function: &FxHashMap<Function<'c>, &Self>,
        options: &MoveOptions,
    ) -> Result<(), Error> {
        let new_spaces = |function: Option<Function<'c>>, old: Type<'c>| {
            let planned = function.and_then(|function| of_function.get(&function));
            planned.map_or(old, |planned| planned.change.signature).subtypes().iter().map(|ty| ty.space())
        };
        let own_calls = self.function.instructions().filter_map(|instruction: Instruction<'c>| instruction.as_call());
        for call in own_calls.chain(self.calls.iter().copied()).filter(|call| call.needs_matching_parameters()) {
            let caller = holder(call.value());
            if !new_spaces(Some(caller), caller.value_type()).eq(new_spaces(call.direct_callee(), call.signature())) {
                let call = describe(module, call.value());
                let reason = format!("both sides of the `musttail` call {call} must move alike");
                return Err(options.refusal(module, self.parameters[0], &reason));
            }
        }
        Ok(())
    }

    fn apply_inside(&self, space: u32) {
        let entry = self.function.entry_builder();
        self.parameters.iter().for_each(|&parameter| move_local(parameter, space, parameter.uses().collect(), entry));
        self.change.apply_to_function(self.function, self.change.attributes(self.function.holder().attributes()));
    }

    fn apply_to_calls(&self, module: &Module<'c>) {
        // A call that named the function with the wrong signature may now have the right one.
        let now_direct: Vec<Call> = direct_calls(self.function).collect();
        now_direct.into_iter().for_each(|call| settle_if_direct(module, call));
        for &call in &self.calls {
            for parameter in &self.parameters {
                let slot = call.slot(parameter.argument_index() as u32);
                let argument = before_cast_from(module, slot.get(), parameter.ty()).unwrap_or(slot.get());
                slot.set(Builder::before(*call).cast(argument, parameter.ty()));
            }
            self.change.apply_to_call(call, self.change.attributes(call.holder().attributes()));
            call.callee_slot().set(self.function.value());
        }
    }
}

/// The pointer in the space of `ty` that `argument` is a cast of, unless that cast may have lost bits.
fn before_cast_from<'c>(module: &Module<'c>, argument: Value<'c>, ty: Type<'c>) -> Option<Value<'c>> {
    let source = (flow_of(argument) == Flow::SpaceCast).then(|| argument.operand(0))?;
    let bits = |pointer: Value| Some(module.pointer_layout(pointer.ty().space()?).bits);
    Some(source).filter(|_| source.ty().space() == ty.space() && bits(source) <= bits(argument))
}
