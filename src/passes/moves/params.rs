//! `move-params`.

use super::{AddressTaken, Chooser, MoveOptions, holder, move_local};
use crate::llvm::{AttributeKind, Builder, Function, Instruction, Place, Type, Use, Value};
use crate::passes::callers::is_address_taken;
use crate::passes::{definitions, describe, stack_rules};
use crate::retype::retype_behind_casts;
use crate::{Error, Module, ValueRef};
use rustc_hash::{FxHashMap, FxHashSet};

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

/// The new form of one function.
struct Change<'c> {
    function: Function<'c>,
    moved: Vec<(usize, Value<'c>)>,
    signature: Type<'c>,
    calls: Vec<Instruction<'c>>,
}

pub fn move_chosen_params<'c>(
    module: &Module<'c>,
    options: &MoveOptions,
    wanted: Chooser<'_, 'c>,
) -> Result<bool, Error> {
    options.prepare(module)?;
    let chosen = options.choose(definitions(module).flat_map(Function::arguments), wanted)?;
    let mut changes = Vec::new();
    for parameters in chosen.chunk_by(|&one, &other| holder(one) == holder(other)) {
        let function = holder(parameters[0]);
        match options.address_taken {
            AddressTaken::Skip if is_address_taken(function) => continue,
            AddressTaken::Refuse if is_address_taken(function) => {
                let reason = "the function's address is taken, and indirect callers cannot be updated";
                return Err(options.refusal(module, parameters[0], reason));
            }
            _ => changes.push(Change::new(function, parameters, options.to)),
        }
    }
    changes.iter().try_for_each(|change| change.check(module, options))?;
    check_tail_calls(module, &changes, options)?;

    let new_types = changes.iter().map(|one| (one.function.value(), one.function.ty().pointing_to(one.signature)));
    retype_behind_casts(module, &new_types.collect::<Vec<_>>());
    changes.iter().for_each(|change| change.apply_inside(options.to));
    changes.iter().for_each(Change::apply_to_calls);
    options.finish(module, !changes.is_empty())
}

impl<'c> Change<'c> {
    fn new(function: Function<'c>, parameters: &[Value<'c>], space: u32) -> Self {
        let moved: Vec<_> = parameters.iter().map(|&parameter| (parameter.argument_index(), parameter)).collect();
        let mut types = function.value_type().subtypes().to_vec();
        moved.iter().for_each(|&(index, parameter)| types[index + 1] = parameter.ty().in_space(space));
        let calls = function.uses().filter(|&slot| function.is_called_by(slot)).map(Use::point_of_use).collect();
        Self { function, moved, signature: function.value_type().with_subtypes(&types), calls }
    }

    fn check(&self, module: &Module<'c>, options: &MoveOptions) -> Result<(), Error> {
        let off_the_stack: Vec<Value> = stack_rules::parameters_off_the_stack(self.function).collect();
        let holders = || self.calls.iter().map(|call| call.value()).chain([self.function.value()]);
        let is_attached = |user: Instruction| user.is_call() && user.has_bundle("clang.arc.attachedcall");
        let mut other_users = self.function.uses().filter(|&slot| !self.function.is_called_by(slot));
        if self.function.ty().pointing_to(self.signature) != self.function.ty()
            && other_users.any(|slot| slot.user().as_instruction().is_some_and(is_attached))
        {
            return Err(options.refusal(
                module,
                self.moved[0].1,
                "a `clang.arc.attachedcall` fixes its function's type",
            ));
        }
        for &(index, parameter) in &self.moved {
            if let Some(attribute) = STACK_SLOTS.iter().find(|name| holders().any(|one| one.parameter_has(index, name)))
            {
                return Err(options.refusal(module, parameter, &format!("a `{attribute}` slot cannot be cast")));
            }
            if off_the_stack.contains(&parameter) && options.to == stack_rules::stack_space(module) {
                return Err(options.refusal(module, parameter, "a kernel's `byref` must stay apart from the stack"));
            }
        }
        Ok(())
    }

    fn apply_inside(&self, space: u32) {
        let entry = self.function.entry_builder();
        self.moved.iter().for_each(|&(_, parameter)| move_local(parameter, space, parameter.uses().collect(), entry));
        self.function.set_signature(self.signature);
        self.drop_returned(self.function.value());
    }

    fn apply_to_calls(&self) {
        for &call in &self.calls {
            for &(index, parameter) in &self.moved {
                let slot = call.slot(index as u32);
                slot.set(Builder::before(call).cast(slot.get(), parameter.ty()));
            }
            call.set_stored_type(self.signature);
            call.callee_slot().set(self.function.value());
            self.drop_returned(call.value());
        }
    }

    /// A parameter that is `returned` must have the type of the result.
    fn drop_returned(&self, holder: Value<'c>) {
        let (context, returned) = (self.signature.context(), AttributeKind::named("returned"));
        for &(index, _) in &self.moved {
            holder.set_attributes(
                holder.attributes().and_then(|list| list.without(context, Place::parameter(index), returned)),
            );
        }
    }
}

/// The two sides of a `musttail` call must keep parameters of matching spaces.
fn check_tail_calls<'c>(module: &Module<'c>, changes: &[Change<'c>], options: &MoveOptions) -> Result<(), Error> {
    let of_function: FxHashMap<Function, &Change> = changes.iter().map(|change| (change.function, change)).collect();
    let spaces = |signature: Type| signature.subtypes().iter().map(|ty| ty.space()).collect::<Vec<_>>();
    for change in changes {
        for call in change
            .function
            .instructions()
            .chain(change.calls.iter().copied())
            .filter(|call| call.needs_matching_parameters())
        {
            let (caller, callee) =
                (holder(call.value()), call.callee().filter(|one| one.is_called_by(call.callee_slot())));
            let new = |function: Option<Function<'c>>, old| {
                function.and_then(|one| of_function.get(&one)).map_or(old, |one| one.signature)
            };
            let (own, called) = (caller.value_type(), call.signature());
            if spaces(new(Some(caller), own)) != spaces(new(callee, called)) {
                let reason =
                    format!("both sides of the `musttail` call {} must move alike", describe(module, call.value()));
                return Err(options.refusal(module, change.moved[0].1, &reason));
            }
        }
    }
    Ok(())
}

/// The functions that a host launches on a GPU: by calling convention, or as NVIDIA's and Metal's metadata lists them.
pub fn kernels<'c>(module: &Module<'c>) -> FxHashSet<Function<'c>> {
    let mut listed = module.metadata_named("nvvm.annotations");
    listed.retain(|node| {
        let operands: Vec<_> = node.operands().collect();
        operands
            .windows(2)
            .any(|pair| pair[0].text() == b"kernel" && pair[1].wrapped_value().and_then(Value::as_integer) != Some(0))
    });
    listed.extend(module.metadata_named("air.kernel"));
    let listed = listed.into_iter().filter_map(|node| node.operands().next()?.wrapped_value()?.as_function());
    module.functions().filter(|function| function.has_kernel_convention()).chain(listed).collect()
}
