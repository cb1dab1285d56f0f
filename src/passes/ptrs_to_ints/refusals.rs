//! Finds what cannot be converted.

use super::{Signatures, Widths};
use crate::Error;
use crate::analysis::describe;
use crate::analysis::{Flow, calls_seen_through, trail};
use crate::llvm::{Call, Function, Instruction, Module, Opcode, Type, Value, ValueKind};
use rustc_hash::FxHashSet;

pub fn check<'c>(
    module: &Module<'c>,
    widths: &Widths<'_, 'c>,
    signatures: &mut Signatures<'_, 'c>,
) -> Result<(), Error> {
    let refuse = |value, reason: &str| Error::refused(format!("cannot convert {}: {reason}", describe(module, value)));
    if let Some(call) = calls_seen_through(module).into_iter().find(|&call| signatures.of_call(call).is_some()) {
        return Err(refuse(call.value(), "an intrinsic must see through it to its argument. Pass that directly"));
    }
    for function in module.definitions() {
        if let Some((pointer, space)) = collected_pointer(function, widths) {
            return Err(refuse(
                pointer,
                &format!(
                    "its function's collector would lose track of it. Add `ni:{space}` to the data layout to keep such pointers"
                ),
            ));
        }
        let conversion = signatures.of_function(function);
        let signature = conversion.as_ref().map_or(function.value_type(), |new| new.change.signature);
        let stays = |argument: Value| {
            conversion.as_ref().is_none_or(|new| !new.change.changes_argument(argument.argument_index()))
        };
        for instruction in function.instructions() {
            let problem = match instruction.opcode() {
                Opcode::Load => access_problem(instruction.operand(0), instruction.ty(), widths),
                Opcode::Store => access_problem(instruction.operand(1), instruction.operand(0).ty(), widths),
                Opcode::CatchPad | Opcode::CleanupPad => pad_problem(instruction, widths, stays),
                _ => instruction
                    .as_call()
                    .and_then(|call| call_problem(call, (function.value_type(), signature), widths, signatures)),
            };
            problem.map_or(Ok(()), |reason| Err(refuse(instruction.value(), reason)))?;
        }
    }
    Ok(())
}

fn collected_pointer<'c>(function: Function<'c>, widths: &Widths<'_, 'c>) -> Option<(Value<'c>, u32)> {
    function.collector()?;
    let mut asked = FxHashSet::default();
    let mut values = function.arguments().chain(function.instructions().map(Instruction::value));
    let is_managed = |value: &Value<'c>| {
        widths.converts(value.ty()) && asked.insert(value.ty()) && function.collector_manages(value.ty().scalar())
    };
    values.find(is_managed).and_then(|pointer| Some((pointer, pointer.ty().scalar_space()?)))
}

fn access_problem<'c>(address: Value<'c>, ty: Type<'c>, widths: &Widths<'_, 'c>) -> Option<&'static str> {
    let needs_bitcast = widths.integer_for(ty).is_some_and(|new| address.ty().pointing_to(new) != address.ty());
    (needs_bitcast && address.is_swifterror()).then_some("a `swifterror` slot cannot be cast. Use opaque pointers")
}

fn pad_problem<'c>(
    pad: Instruction<'c>,
    widths: &Widths<'_, 'c>,
    stays: impl Fn(Value<'c>) -> bool,
) -> Option<&'static str> {
    let is_origin = |value: Value<'c>| match value.kind() {
        ValueKind::Argument => stays(value),
        _ => value.is_constant() || value.operation() == Some(Opcode::Alloca),
    };
    pad.operands().any(|value| widths.converts(value.ty()) && !is_origin(value)).then_some(
        "it takes a computed pointer, and no cast may stand ahead of an exception pad. Pass it an alloca or a constant",
    )
}

/// `own` holds the old and the new signature of the calling function.
fn call_problem<'c>(
    call: Call<'c>,
    own: (Type<'c>, Type<'c>),
    widths: &Widths<'_, 'c>,
    signatures: &mut Signatures<'_, 'c>,
) -> Option<&'static str> {
    let mut new_signature = || signatures.of_call(call).map_or(call.signature(), |new| new.change.signature);
    let result = |signature: Type<'c>| signature.subtypes()[0];
    let pointers = |signature: Type<'c>| signature.subtypes().iter().map(|&ty| widths.converts(ty)).collect::<Vec<_>>();
    let (name, gives_pointer) = (call.intrinsic_name(), widths.converts(call.ty()));
    if call.is_musttail() {
        let new = pointers(new_signature());
        if new[0] != pointers(own.1)[0] || (call.needs_matching_parameters() && new != pointers(own.1)) {
            return Some(
                "only one side of this `musttail` call can take integers. Use `keep-external`, or a plain call",
            );
        }
    }
    if call.opcode() == Opcode::CallBr && gives_pointer && call.uses().any(|slot| slot.point_of_use().is_pad()) {
        return Some("its result reaches a block that ends in `catchswitch`, where no cast may stand");
    }
    if passes_wrong_slot(call) {
        return Some("its `inalloca` argument would become an alloca that is not `inalloca`");
    }
    if name == "llvm.experimental.deoptimize" && result(own.0) != result(own.1) {
        return Some("its function must return that pointer as it is. Lower the call first");
    }
    if name.starts_with("llvm.coro.suspend") {
        return Some("splitting the coroutine would move its allocas from under their integers. Split it first");
    }
    (gives_pointer && call.has_bundle("clang.arc.attachedcall") && result(new_signature()) != call.ty())
        .then_some("its bundle `clang.arc.attachedcall` needs a pointer result. Use `keep-external`")
}

/// The verifier does not see the slot behind a GEP or a round trip through an integer, but those may go.
fn passes_wrong_slot(call: Call) -> bool {
    let Some(last) = call.argument_count().checked_sub(1) else { return false };
    let holders = [Some(call.attributes()), call.callee().map(Function::attributes)];
    if !holders.iter().flatten().any(|holder| holder.parameter_has(last as usize, "inalloca")) {
        return false;
    }
    let slot = trail(call.operand(last), |flow| matches!(flow, Flow::BitCast | Flow::SpaceCast | Flow::Gep)).last();
    slot.and_then(Value::as_instruction).is_some_and(|slot| match slot.opcode() {
        Opcode::Alloca => !slot.is_inalloca(),
        opcode => opcode == Opcode::IntToPtr,
    })
}
