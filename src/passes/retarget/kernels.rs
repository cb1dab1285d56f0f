//! The convention and the parameters of kernels.

use super::homes::{Passed, passed};
use super::route::{Route, refusal};
use crate::Error;
use crate::analysis::{direct_calls, flow_of};
use crate::graph::post_order;
use crate::llvm::{AttributeKind, Builder, Call, Function, Module, Opcode, Place, Use, Value};
use crate::rewrite::claims::{Change, revise};
use crate::rewrite::moves::{Choice, apply_to_params};
use crate::rewrite::redeclare;
use crate::rewrite::{copy_called_kernels, copying_obstacle};
use crate::targets::Role;
use rustc_hash::FxHashSet;

type Kernels<'c> = FxHashSet<Function<'c>>;

/// In the module's order.
fn in_order<'a, 'c>(module: &Module<'c>, kernels: &'a Kernels<'c>) -> impl Iterator<Item = Function<'c>> + use<'a, 'c> {
    module.functions().filter(|function| kernels.contains(function))
}

/// The structs that a kernel takes by reference, and will take as copies.
fn references_to_copy<'c>(route: &Route, kernel: Function<'c>) -> Vec<Passed<'c>> {
    let changes = route.old.takes_structs_by_reference() && !route.new.takes_structs_by_reference();
    if changes { passed(kernel.attributes(), "byref") } else { Vec::new() }
}

pub fn check<'c>(module: &Module<'c>, route: &Route, kernels: &Kernels<'c>) -> Result<(), Error> {
    for kernel in in_order(module, kernels).filter(|_| !route.new.is_flat()) {
        let signature = kernel.value_type();
        if !signature.subtypes()[0].is_void()
            || signature.is_variadic()
            || !passed(kernel.attributes(), "sret").is_empty()
        {
            return Err(refusal(
                module,
                kernel.value(),
                "is a kernel with a result or with `...`. Wrap it in one without",
            ));
        }
        if kernel.is_declaration() && direct_calls(kernel).next().is_some() {
            return Err(refusal(
                module,
                kernel.value(),
                "is a kernel of another module, and cannot be called there. Link the two first",
            ));
        }
        if let Some(reason) = copying_obstacle(kernel).filter(|_| route.leaves_architecture) {
            return Err(refusal(
                module,
                kernel.value(),
                &format!("is a kernel, {reason}. Move its body to a function"),
            ));
        }
        for reference in references_to_copy(route, kernel) {
            let mut uses = offsets_from(kernel.argument(reference.index)).into_iter().flat_map(Value::uses);
            if let Some(used) = uses.find(|&used| !takes_any_space(used)) {
                return Err(refusal(
                    module,
                    used.user(),
                    "needs a kernel's struct in constant memory, and the new target passes a copy. Copy it to a variable first",
                ));
            }
        }
    }
    Ok(())
}

/// `pointer` and the GEPs on it.
fn offsets_from(pointer: Value<'_>) -> Vec<Value<'_>> {
    post_order([pointer], |pointer: Value| pointer.uses().map(Use::user).filter(|&user| flow_of(user).only_offsets()))
}

fn takes_any_space(used: Use) -> bool {
    let is_copy =
        |call: Call| ["llvm.memcpy", "llvm.memmove"].iter().any(|name| call.intrinsic_name().starts_with(name));
    let user = used.user();
    flow_of(user).only_offsets()
        || matches!(user.operation(), Some(Opcode::Load | Opcode::AddrSpaceCast))
        || user.as_call().is_some_and(is_copy)
}

/// The parameters of kernels that are generic, though a host can only pass global memory.
pub fn generic_parameters<'c>(module: &Module<'c>, route: &Route, kernels: &Kernels<'c>) -> Vec<Value<'c>> {
    let is_generic = |parameter: &Value| {
        parameter.ty().space().is_some_and(|space| {
            route.old.language_role(space) == Some(Role::Generic) && route.spaces.get(space) == route.generic
        })
    };
    let is_buffer =
        |parameter: &Value| parameter.function().attributes().passed_type(parameter.argument_index()).is_none();
    in_order(module, kernels)
        .filter(|_| !route.new.is_flat())
        .flat_map(Function::arguments)
        .filter(is_generic)
        .filter(is_buffer)
        .collect()
}

/// Gives the number of kernels that it had to copy, because a GPU's kernel cannot be called.
pub fn set_up<'c>(
    module: &Module<'c>,
    route: &Route,
    kernels: &Kernels<'c>,
    generic_parameters: Vec<Value<'c>>,
) -> usize {
    let (kernels, mut copies): (Vec<Function>, _) = (in_order(module, kernels).collect(), Vec::new());
    if route.leaves_architecture && !route.new.is_flat() {
        copies = copy_called_kernels(kernels.iter().copied());
        kernels.iter().for_each(|kernel| kernel.set_calling_convention(route.new.kernel_convention()));
    }
    let space_for = |role| route.new.space_for(role).expect("the target is known");
    apply_to_params(
        module,
        &generic_parameters.into_iter().map(|value| Choice { value, to: space_for(Role::Global) }).collect::<Vec<_>>(),
    );

    let structs = |find: &dyn Fn(Function<'c>) -> Vec<Passed<'c>>| -> Vec<_> {
        kernels
            .iter()
            .flat_map(|&kernel| find(kernel).into_iter().map(move |passed| (kernel.argument(passed.index), passed)))
            .collect()
    };
    if route.new.takes_structs_by_reference() {
        take_by_reference(module, &structs(&|kernel| passed(kernel.attributes(), "byval")), space_for(Role::Constant));
    }
    take_as_copies(module, &structs(&|kernel| references_to_copy(route, kernel)), route.new.alloca_space());
    copies.len()
}

/// Each kernel makes its own copy.
fn take_by_reference<'c>(module: &Module<'c>, structs: &[(Value<'c>, Passed<'c>)], constant: u32) {
    let mut slots = Vec::new();
    for &(parameter, passed) in structs.iter().filter(|(parameter, _)| !parameter.function().is_declaration()) {
        let slot =
            passed.slot_in(module, parameter.function(), parameter.ty().space().expect("a `byval` is a pointer"));
        slot.name_after(parameter, ".copy");
        parameter.replace_all_uses_with(slot);
        slots.push((parameter, (slot, passed)));
    }
    apply_to_params(module, &structs.iter().map(|&(value, _)| Choice { value, to: constant }).collect::<Vec<_>>());
    for (kernel, slots) in by_kernel(&slots) {
        let entry = kernel.entry_builder();
        slots.iter().for_each(|&(parameter, (slot, passed))| passed.copy(module, entry, slot, parameter));
    }
    pass_as(structs, "byref");
}

/// What read the constant memory reads the copy.
fn take_as_copies<'c>(module: &Module<'c>, structs: &[(Value<'c>, Passed<'c>)], stack: u32) {
    let moving = structs
        .iter()
        .map(|&(value, _)| Choice { value, to: stack })
        .filter(|choice| choice.value.ty().space() != Some(stack));
    let moving: Vec<Choice> = moving.collect();
    apply_to_params(module, &moving);
    for (parameter, cast) in
        moving.iter().filter_map(|choice| Some((choice.value, choice.value.uses().next()?.user().as_instruction()?)))
    {
        let pointers = offsets_from(cast.value());
        let users: Vec<Value> = pointers.iter().flat_map(|pointer| pointer.uses()).map(Use::user).collect();
        pointers.iter().for_each(|pointer| pointer.set_type(pointer.ty().in_space(stack)));
        cast.replace_all_uses_with(parameter);
        cast.erase();
        for user in users.into_iter().filter_map(Value::as_instruction) {
            if let Some(copy) = user.as_call() {
                redeclare(module, copy);
            } else if user.opcode() == Opcode::AddrSpaceCast && user.ty().scalar_space() == Some(stack) {
                user.replace_all_uses_with(Builder::before(user).cast(user.operand(0), user.ty()));
                user.erase();
            }
        }
    }
    for (kernel, _) in by_kernel(structs) {
        kernel.instructions().filter_map(|instruction| instruction.as_call()).for_each(Call::drop_tail);
    }
    pass_as(structs, "byval");
}

/// Swaps `byval` for `byref`, or the reverse.
fn pass_as<'c>(structs: &[(Value<'c>, Passed<'c>)], attribute: &'static str) {
    for (kernel, structs) in by_kernel(structs) {
        let places: FxHashSet<usize> = structs.iter().map(|(_, passed)| passed.index).collect();
        revise(kernel.attributes(), |place| match place.parameter_index() {
            Some(index) => Change::COPY.only_if(places.contains(&index)),
            None => Change::MEMORY.only_if(place == Place::FUNCTION),
        });
        kernel.attributes().edit_parameters(kernel.arguments().count(), |sets| {
            for (_, passed) in structs {
                sets[passed.index] = sets[passed.index].with_type(AttributeKind::named(attribute), passed.ty);
            }
        });
    }
}

fn by_kernel<'a, 'c, T>(
    parameters: &'a [(Value<'c>, T)],
) -> impl Iterator<Item = (Function<'c>, &'a [(Value<'c>, T)])> {
    parameters.chunk_by(|first, second| first.0.function() == second.0.function()).map(|run| (run[0].0.function(), run))
}
