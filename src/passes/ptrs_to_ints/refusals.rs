//! Finds what cannot be converted.

use super::{Signatures, Widths};
use crate::Error;
use crate::llvm::{Function, Instruction, Module, Opcode, Type, Value};
use crate::passes::{definitions, describe};
use rustc_hash::FxHashSet;

pub fn check<'c>(
    module: &Module<'c>,
    widths: &Widths<'_, 'c>,
    signatures: &mut Signatures<'_, 'c>,
) -> Result<(), Error> {
    let refuse = |value, reason: &str| Error::refused(format!("cannot convert {}: {reason}", describe(module, value)));
    for function in definitions(module) {
        if let Some((pointer, space)) = collected_pointer(function, widths) {
            return Err(refuse(
                pointer,
                &format!(
                    "its function's collector would lose track of it. Add `ni:{space}` to the data layout to keep such pointers"
                ),
            ));
        }
        let signature = signatures.of_function(function).map_or(function.value_type(), |new| new.signature);
        for instruction in function.instructions() {
            let problem = if instruction.is_call() {
                call_problem(instruction, (function.value_type(), signature), widths, signatures)
            } else {
                pad_problem(instruction, widths)
            };
            problem.map_or(Ok(()), |reason| Err(refuse(instruction.value(), reason)))?;
        }
    }
    Ok(())
}

fn collected_pointer<'c>(function: Function<'c>, widths: &Widths<'_, 'c>) -> Option<(Value<'c>, u32)> {
    function.collector()?;
    let mut asked = FxHashSet::default();
    let mut values = function.arguments().chain(function.instructions().map(|one| one.value()));
    let is_managed = |one: &Value<'c>| {
        widths.converts(one.ty()) && asked.insert(one.ty()) && function.collector_manages(one.ty().scalar())
    };
    values.find(is_managed).and_then(|pointer| Some((pointer, pointer.ty().scalar_space()?)))
}

fn pad_problem<'c>(instruction: Instruction<'c>, widths: &Widths<'_, 'c>) -> Option<&'static str> {
    let needs_cast =
        |one: Value<'c>| widths.converts(one.ty()) && !one.is_constant() && one.operation() != Some(Opcode::LLVMAlloca);
    (instruction.is_pad() && instruction.operands().any(needs_cast)).then_some(
        "it takes a computed pointer, and no cast may stand ahead of an exception pad. Pass it an alloca or a constant",
    )
}

/// `own` holds the old and the new signature of the calling function.
fn call_problem<'c>(
    call: Instruction<'c>,
    own: (Type<'c>, Type<'c>),
    widths: &Widths<'_, 'c>,
    signatures: &mut Signatures<'_, 'c>,
) -> Option<&'static str> {
    let mut new_signature = || signatures.of_call(call).map_or(call.signature(), |new| new.signature);
    let result = |signature: Type<'c>| signature.subtypes()[0];
    let pointers = |signature: Type<'c>| signature.subtypes().iter().map(|&ty| widths.converts(ty)).collect::<Vec<_>>();
    let (name, gives_pointer) = (call.intrinsic_name(), widths.converts(call.ty()));
    if call.is_musttail() {
        let (old, new) = (pointers(call.signature()), pointers(new_signature()));
        let matched_wholly = old == pointers(own.0) && name.is_empty();
        if new[0] != pointers(own.1)[0] || (matched_wholly && new != pointers(own.1)) {
            return Some(
                "only one side of this `musttail` call can take integers. Use `keep-external`, or a plain call",
            );
        }
    }
    if name == "llvm.experimental.deoptimize" && result(own.0) != result(own.1) {
        return Some("its function must return that pointer as it is. Lower the call first");
    }
    if (name.starts_with("llvm.coro.id.retcon") || name == "llvm.coro.id.async") && own.0 != own.1 {
        return Some("this kind of coroutine fixes the signatures of its parts. Split coroutines first");
    }
    if gives_pointer && call.has_bundle("clang.arc.attachedcall") && result(new_signature()) != call.ty() {
        return Some("its bundle `clang.arc.attachedcall` needs a pointer result. Use `keep-external`");
    }
    let is_cast_before_pad = || call.uses().any(|slot| slot.point_of_use().is_pad());
    (gives_pointer && call.opcode() != Opcode::LLVMCall && is_cast_before_pad() && result(new_signature()) == call.ty())
        .then_some("its result reaches a phi through a `catchswitch`, where no cast may stand. Store it to an alloca")
}
