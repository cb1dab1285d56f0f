//! Keeps the names of intrinsics, which spell out their types, in step with their signatures.

use super::SignatureChange;
use crate::llvm::{Builder, Call, Function, Intrinsic, Module, Type, Value};
use crate::targets::{MoveForm, Role, Target};

/// The declaration of an intrinsic, and a signature that the intrinsic accepts.
pub struct Overload<'c> {
    pub function: Function<'c>,
    pub intrinsic: Intrinsic,
    pub signature: Type<'c>,
}

/// Renames declarations that have come to have these signatures. One whose name is taken merges into the holder.
#[inline(always)]
pub fn rename<'c>(module: &Module<'c>, retyped: &[Overload<'c>]) {
    let mut renamed = Vec::with_capacity(retyped.len());
    for overload in retyped {
        let name = overload.intrinsic.overload_name(module, overload.signature);
        if !overload.function.has_name(&name) {
            renamed.push((overload, name));
        }
    }
    // In a swap of spaces, two intrinsics trade names.
    renamed.iter().for_each(|(overload, _)| overload.function.set_name(b""));
    for (&Overload { function, signature, .. }, name) in renamed {
        match find_or_free(module, &name, signature) {
            Some(holder) => {
                // The two may be declared in different address spaces.
                function.set_type(holder.ty());
                function.replace_all_uses_with(holder.value());
                function.erase();
            }
            None => function.set_name(&name),
        }
    }
}

/// The declaration of an overload. Anything else that holds its name, which is LLVM's to give, gets a suffix.
fn find_or_free<'c>(module: &Module<'c>, name: &[u8], signature: Type<'c>) -> Option<Function<'c>> {
    let holder = module.global_named(name)?;
    let declaration = holder.as_function().filter(|function| function.value_type() == signature);
    if declaration.is_none() {
        holder.set_name(&[name, b".misdeclared"].concat());
    }
    declaration
}

/// The overload for a signature that the intrinsic accepts, declared if need be.
pub fn declare<'c>(module: &Module<'c>, intrinsic: Intrinsic, signature: Type<'c>) -> Function<'c> {
    find_or_free(module, &intrinsic.overload_name(module, signature), signature)
        .unwrap_or_else(|| intrinsic.declare(module, signature))
}

/// Makes a call of an intrinsic use the overload for its present arguments and its present type.
pub fn redeclare<'c>(module: &Module<'c>, call: Call<'c>) {
    let (intrinsic, old) = (call.intrinsic().expect("the call is of an intrinsic"), call.signature());
    let values = [call.value()].into_iter().chain(call.arguments()).take(old.subtypes().len());
    let signature = old.with_subtypes(&values.map(Value::ty).collect::<Vec<_>>());
    let change = SignatureChange::to_spaces(Target::of(module), old, signature);
    change.apply_to_call(call, change.attributes(call.attributes().list()));
    call.callee_slot().set(declare(module, intrinsic, change.signature).value());
}

/// Gives a `memmove` whose spaces have changed a form that the back end compiles. Any other call stays as it is.
pub fn settle_memmove<'c>(module: &Module<'c>, call: Call<'c>) {
    let target = Target::of(module);
    match target.move_form(call, call.signature()) {
        MoveForm::Unchanged => {}
        MoveForm::Copy => call.callee_slot().set(
            declare(module, Intrinsic::named("llvm.memcpy").expect("every LLVM has it"), call.signature()).value(),
        ),
        MoveForm::Generic => {
            let generic = target.space_for(Role::Generic).expect("the target is known");
            // One of Julia's spaces is on its way to the generic one, and must not be cast there.
            for slot in [call.slot(0), call.slot(1)] {
                let pointer = slot.get();
                if pointer.ty().space().is_some_and(|space| target.role(space) != Role::Generic) {
                    slot.set(Builder::before(*call).cast(pointer, pointer.ty().in_space(generic)));
                }
            }
            redeclare(module, call);
        }
    }
}
