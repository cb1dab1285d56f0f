//! `move-params`.

use super::{AddressTaken, Choice, Chooser, MoveOptions, holder, move_local, wrappers};
use crate::analysis::{Flow, TakenAddresses, called_by_intrinsics, calls_seen_through, direct_calls, flow_of};
use crate::llvm::{AttributeKind, Builder, Call, Function, Instruction, Place, Type, Value};
use crate::passes::describe;
use crate::retype::{STACK_SLOTS, SignatureChange, forget_changed_variants, retype_behind_casts, settle_if_direct};
use crate::target::{Target, parameters_off_the_stack, restate_metal_spaces};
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

/// The move of some parameters of one function.
struct Move<'c> {
    function: Function<'c>,
    parameters: Vec<Choice<'c>>,
    change: SignatureChange<'c>,
    calls: Vec<Call<'c>>,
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
            let function = holder(parameters[0].value);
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
            moves.push(Move::new(module, parameters));
        }
        let of_function: FxHashMap<Function, &Move> = moves.iter().map(|planned| (planned.function, planned)).collect();
        let seen_through = calls_seen_through(module).into_iter().filter_map(Call::direct_callee);
        if let Some(planned) =
            called_by_intrinsics(module).chain(seen_through).find_map(|fixed| of_function.get(&fixed))
        {
            return Err(planned.parameters[0].refusal(module, "an intrinsic relies on its function's signature"));
        }
        moves.iter().try_for_each(|planned| planned.check(module))?;
        moves.iter().try_for_each(|planned| planned.check_tail_calls(module, &of_function))?;
        let moved: Vec<Choice> = moves.into_iter().flat_map(|planned| planned.parameters).collect();
        wrappers::wrap(module, &wrapped);
        apply_to_params(module, &moved);
        Ok(moved)
    })
}

/// The parameters of each function stand together in `chosen`.
pub fn apply_to_params<'c>(module: &Module<'c>, chosen: &[Choice<'c>]) {
    apply(module, &by_function(chosen).map(|parameters| Move::new(module, parameters)).collect::<Vec<_>>());
}

fn by_function<'a, 'c>(chosen: &'a [Choice<'c>]) -> impl Iterator<Item = &'a [Choice<'c>]> {
    chosen.chunk_by(|first, second| holder(first.value) == holder(second.value))
}

fn apply<'c>(module: &Module<'c>, moves: &[Move<'c>]) {
    if moves.is_empty() {
        return;
    }
    let new_types = moves.iter().map(|planned| (planned.function.value(), planned.new_function_type()));
    retype_behind_casts(module, &new_types.collect::<Vec<_>>());
    moves.iter().for_each(|planned| planned.apply_inside());
    moves.iter().for_each(|planned| planned.apply_to_calls(module));
    forget_changed_variants(module);
    let changes: FxHashMap<_, _> = moves.iter().map(|planned| (planned.function, &planned.change)).collect();
    restate_metal_spaces(module, |kernel, index, stated| {
        let change = changes.get(&kernel).filter(|change| change.changes_argument(index));
        change.and_then(|change| change.signature.subtypes()[1 + index].space()).unwrap_or(stated)
    });
}

impl<'c> Move<'c> {
    fn new(module: &Module<'c>, parameters: &[Choice<'c>]) -> Self {
        let function = holder(parameters[0].value);
        let (old, mut types) = (function.value_type(), function.value_type().subtypes().to_vec());
        for parameter in parameters {
            types[1 + parameter.value.argument_index()] = parameter.new_type();
        }
        let change = SignatureChange::to_spaces(Target::of(module), old, old.with_subtypes(&types));
        Self { function, parameters: parameters.to_vec(), change, calls: direct_calls(function).collect() }
    }

    fn new_function_type(&self) -> Type<'c> {
        self.function.ty().pointing_to(self.change.signature)
    }

    fn check(&self, module: &Module<'c>) -> Result<(), Error> {
        let (target, refuse) =
            (Target::of(module), |choice: Choice<'c>, reason: &str| Err(choice.refusal(module, reason)));
        let mut other_users = self.function.uses().filter(|&slot| !self.function.is_called_by(slot));
        if self.new_function_type() != self.function.ty()
            && other_users
                .any(|slot| slot.user().as_call().is_some_and(|call| call.has_bundle("clang.arc.attachedcall")))
        {
            return refuse(self.parameters[0], "a `clang.arc.attachedcall` fixes its function's type");
        }

        let holders = self.calls.iter().map(|call| call.holder()).chain([self.function.holder()]);
        let lists: Vec<_> = holders.filter_map(|holder| holder.attributes()).collect();
        let with = |name: &'static str| {
            let (kind, lists) = (AttributeKind::named(name), &lists);
            let has_it = move |place: Place| lists.iter().any(|list| list.has(place, kind));
            self.parameters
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
        let byrefs: FxHashSet<Value> = parameters_off_the_stack(self.function).collect();
        match self
            .parameters
            .iter()
            .find(|parameter| byrefs.contains(&parameter.value) && parameter.to == target.stack_space())
        {
            Some(&parameter) => refuse(parameter, "a kernel's `byref` must stay apart from the stack"),
            None => Ok(()),
        }
    }

    /// The two sides of a `musttail` call must keep parameters of matching spaces.
    fn check_tail_calls(&self, module: &Module<'c>, of_function: &FxHashMap<Function<'c>, &Self>) -> Result<(), Error> {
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
                return Err(self.parameters[0].refusal(module, &reason));
            }
        }
        Ok(())
    }

    fn apply_inside(&self) {
        if !self.function.is_declaration() {
            let entry = self.function.entry_builder();
            self.parameters
                .iter()
                .for_each(|&Choice { value, to }| move_local(value, to, value.uses().collect(), entry));
        }
        self.change.apply_to_function(self.function, self.change.attributes(self.function.holder().attributes()));
    }

    fn apply_to_calls(&self, module: &Module<'c>) {
        // A call that named the function with the wrong signature may now have the right one.
        let now_direct: Vec<Call> = direct_calls(self.function).collect();
        now_direct.into_iter().for_each(|call| settle_if_direct(module, call));
        for &call in &self.calls {
            for Choice { value: parameter, .. } in &self.parameters {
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
