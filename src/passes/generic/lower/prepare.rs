//! Gives another space to all that is generic from the start, so that each generic pointer begins with a cast.

use super::byval::pass_copies_by_address;
use super::homes::{Homes, refusal};
use crate::Error;
use crate::analysis::generic::Leaves;
use crate::analysis::{Mentions, behind_casts, direct_calls};
use crate::llvm::{Builder, Function, Global, Opcode, Type, Value};
use crate::rewrite::moves::{
    Choice, apply_to_allocas, apply_to_functions, apply_to_params, apply_to_result, apply_to_variables,
    variable_obstacle,
};
use crate::rewrite::{answer_on_device, copying_obstacle, questions_for_device, separate_called_kernels};
use crate::targets::mangling::MangledName;
use crate::targets::{GENERIC_STAND_IN, Generic, kernels};

/// Says whether it changed anything that will stay changed.
pub fn prepare(generic: Generic, homes: Homes, lowers_others: bool) -> Result<bool, Error> {
    let module = generic.target.module();
    check_special_slots(generic)?;
    let questions = questions_for_the_stack(generic);
    questions.iter().for_each(|&question| answer_on_device(generic.target, question));
    let mut changed = !questions.is_empty() | move_kernel_parameters(generic, homes)? | move_variables(generic, homes)?;
    changed |= pass_copies_by_address(generic, homes, lowers_others)? | cast_stored_pointers(generic);
    changed |= !lowers_others && adopt_borrowed_bodies(generic);
    let allocas = module.instructions().filter(|instruction| instruction.opcode() == Opcode::Alloca);
    let allocas = choices(generic, allocas.map(|alloca| alloca.value()), homes.stack);
    apply_to_allocas(module, &allocas);
    move_handles(generic, homes);
    move_saved_stacks(generic, homes);
    changed |= move_heap(generic, homes);
    move_functions(generic, homes);
    let lists = module.variables().filter(|variable| variable.is_reserved());
    lists.for_each(|list| changed |= keep_pointers_in(generic, list));
    Ok(changed || !allocas.is_empty())
}

/// On NVPTX `to_private` gives a generic pointer, so the device's own test has to stand in for it.
pub fn questions_for_the_stack<'c>(generic: Generic<'_, 'c>) -> Vec<Function<'c>> {
    let mut questions = questions_for_device(generic.target, generic.target.dialect().is_opencl);
    questions.retain(|question| question.value_type().subtypes()[0].space() == Some(generic.space));
    questions
}

/// A collector and `swifterror` need their slots to hold pointers, and to be named directly.
fn check_special_slots(generic: Generic) -> Result<(), Error> {
    let mut mentions = Mentions::new(|space| space == generic.space);
    for function in generic.target.module().definitions() {
        let mut values = function.arguments().chain(function.instructions().map(|instruction| instruction.value()));
        let is_special = function.has_collector() || values.any(Value::is_swifterror);
        if let Some(value) = is_special.then(|| mentions.first_in_function(function)).flatten() {
            return Err(refusal(
                generic,
                value,
                "its function has a collector or a `swifterror` slot, which need pointers",
            ));
        }
    }
    Ok(())
}

/// clang hands a kernel's global pointer to its generic variable by storing it there, since the two have the same bits.
fn cast_stored_pointers(generic: Generic) -> bool {
    let mut changed = false;
    for store in generic.target.module().instructions().filter(|store| store.opcode() == Opcode::Store) {
        let (pointer, slot) = (store.operand(0), behind_casts(store.operand(1)));
        let held =
            slot.stored_type().filter(|held| slot.operation() == Some(Opcode::Alloca) && held.subtypes().is_empty());
        if let Some(held) = held.filter(|held| held.space() == Some(generic.space))
            && pointer.ty().space().is_some_and(|space| generic.has_same_number(space))
        {
            store.slot(0).set(Builder::before(store).cast(pointer, held));
            changed = true;
        }
    }
    changed
}

/// The real body of an `available_externally` function is not lowered, so the module keeps its copy.
fn adopt_borrowed_bodies(generic: Generic) -> bool {
    let mut mentions = Mentions::new(|space| space == generic.space);
    let borrowed = generic.target.module().definitions().filter(|function| function.is_available_externally());
    let adopted = borrowed.filter(|function| mentions.first_in_function(*function).is_some());
    adopted.map(|function| function.make_local()).count() > 0
}

fn choices<'c>(generic: Generic, values: impl Iterator<Item = Value<'c>>, to: u32) -> Vec<Choice<'c>> {
    values.filter(|value| value.ty().space() == Some(generic.space)).map(|value| Choice { value, to }).collect()
}

pub fn move_functions(generic: Generic, homes: Homes) {
    let module = generic.target.module();
    apply_to_functions(module, &choices(generic, module.functions().map(Function::value), homes.code));
}

/// A GPU's library takes and gives an event as a generic pointer. Like an address of code, that keeps its type and bits.
fn move_handles(generic: Generic, homes: Homes) {
    let module = generic.target.module();
    for function in module.functions().filter(|function| homes.code == GENERIC_STAND_IN && function.is_declaration()) {
        let Some(name) = MangledName::parse(&function.name(), true).filter(MangledName::has_handles) else { continue };
        let handles = function.arguments().zip(name.parameter_handles()).filter(|(_, handle)| handle.is_some());
        apply_to_params(module, &choices(generic, handles.map(|(parameter, _)| parameter), homes.code));
        if name.gives_event() && function.value_type().subtypes()[0].space() == Some(generic.space) {
            apply_to_result(module, function, homes.code);
        }
    }
}

/// What `stacksave` gives is a place on the stack, and moves with it.
fn move_saved_stacks(generic: Generic, homes: Homes) {
    let module = generic.target.module();
    for function in module.functions().filter(|_| generic.holds_stack()) {
        match function.intrinsic().map(|intrinsic| intrinsic.base_name()) {
            Some("llvm.stacksave") if function.value_type().subtypes()[0].space() == Some(generic.space) => {
                apply_to_result(module, function, homes.stack);
            }
            Some("llvm.stackrestore") => apply_to_params(module, &choices(generic, function.arguments(), homes.stack)),
            _ => {}
        }
    }
}

/// CUDA's `malloc` goes on giving a real generic pointer, which leads into global memory.
fn move_heap(generic: Generic, homes: Homes) -> bool {
    let (module, target) = (generic.target.module(), generic.target);
    let gives_generic = |function: &Function| function.value_type().subtypes()[0].space() == Some(generic.space);
    let is_plain =
        |function: &Function| direct_calls(*function).all(|call| call.opcode() == Opcode::Call && !call.is_musttail());
    let malloc =
        module.functions().filter(|&function| target.allocates_with(function)).filter(gives_generic).find(is_plain);
    let Some((malloc, global)) = malloc.zip(homes.global).filter(|_| homes.code == GENERIC_STAND_IN) else {
        return false;
    };
    apply_to_result(module, malloc, GENERIC_STAND_IN);
    for call in direct_calls(malloc) {
        let slots: Vec<_> = call.uses().collect();
        let pointer = call.builder_after().cast(call.value(), call.ty().in_space(global));
        slots.into_iter().for_each(|slot| slot.set(pointer));
    }
    true
}

/// A host can only pass global memory, and binds a buffer only to a pointer.
fn move_kernel_parameters(generic: Generic, homes: Homes) -> Result<bool, Error> {
    let (module, kernels) = (generic.target.module(), kernels(generic.target.module()));
    let has_generic =
        |kernel: &Function| kernel.arguments().any(|argument| argument.ty().space() == Some(generic.space));
    let moving: Vec<Function> = module.definitions().filter(|own| kernels.contains(own) && has_generic(own)).collect();
    let mut parameters = Vec::new();
    for &kernel in &moving {
        copying_obstacle(kernel).map_or(Ok(()), |reason| Err(refusal(generic, kernel.value(), reason)))?;
        for Choice { value, to } in choices(generic, kernel.arguments(), homes.stack) {
            let is_copy = kernel.attributes().parameter_has(value.argument_index(), "byval");
            parameters.push(Choice { value, to: if is_copy { to } else { homes.global_or_refusal()? } });
        }
    }
    separate_called_kernels(generic.target, moving.into_iter());
    apply_to_params(module, &parameters);
    Ok(!parameters.is_empty())
}

fn move_variables(generic: Generic, homes: Homes) -> Result<bool, Error> {
    let (module, mut moving) = (generic.target.module(), Vec::new());
    for variable in module.variables().filter(|own| own.ty().space() == Some(generic.space) && !own.is_reserved()) {
        let to = homes.global_or_refusal()?;
        if let Some(reason) = variable_obstacle(generic.target, variable, generic.space, to) {
            return Err(refusal(generic, variable.value(), &format!("it has to move to global memory, but {reason}")));
        }
        moving.push(Choice { value: variable.value(), to });
    }
    apply_to_variables(module, &moving);
    Ok(!moving.is_empty())
}

/// The lists that LLVM reads, such as `llvm.used`, have to go on holding pointers. Those belong in space 0.
fn keep_pointers_in<'c>(generic: Generic<'_, 'c>, list: Global<'c>) -> bool {
    let (leaves, space) =
        (Leaves::new(generic.target.module(), generic.space), if generic.space == 0 { GENERIC_STAND_IN } else { 0 });
    let old = list.value_type();
    let entry = old.parts().next().filter(|&entry| !old.is_struct() && !leaves.is_too_large(entry));
    let ty = entry.map_or(old, |entry| old.with_subtypes(&[leaves.narrowed(entry, &mut std::iter::repeat(space))]));
    list.operand_slots().into_iter().for_each(|slot| slot.set(cast_parts(slot.get(), ty)));
    list.set_value_type(ty);
    let own = list.ty().pointing_to(ty);
    list.set_type(if own.space() == Some(generic.space) { own.in_space(space) } else { own });
    ty != old && generic.space != 0
}

/// `Leaves` bounds the recursion.
fn cast_parts<'c>(constant: Value<'c>, ty: Type<'c>) -> Value<'c> {
    if constant.ty() == ty {
        constant
    } else if ty.is_aggregate() {
        let part = |(index, ty)| {
            constant.constant_element(index).map_or_else(|| Type::poison(ty), |part| cast_parts(part, ty))
        };
        ty.constant_of(&(0..).zip(ty.elements()).map(part).collect::<Vec<_>>())
    } else if constant == constant.ty().null() {
        ty.null()
    } else {
        constant.constant_pointer_cast(ty)
    }
}
