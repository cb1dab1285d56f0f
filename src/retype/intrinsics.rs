//! Keeps the names of intrinsics, which spell out their types, in step with their signatures.

use crate::llvm::{Function, Instruction, Intrinsic, Module, Type, Value};
use std::iter;

/// Renames declarations that have their new signatures. One whose name is taken merges into the holder.
pub fn rename<'c>(module: &Module<'c>, retyped: &[(Function<'c>, Intrinsic)]) {
    let mut renamed: Vec<(Function, Vec<u8>)> =
        retyped.iter().map(|&(function, id)| (function, id.overload_name(module, function.value_type()))).collect();
    renamed.retain(|(function, name)| function.name() != *name);
    // In a swap of spaces, two intrinsics trade names.
    renamed.iter().for_each(|(function, _)| function.set_name(b""));
    for (function, name) in renamed {
        match module.function_named(&name) {
            Some(holder) if holder.value_type() == function.value_type() => {
                // The two may be declared in different address spaces.
                function.set_type(holder.ty());
                function.replace_all_uses_with(holder.value());
                function.erase();
            }
            Some(misdeclared) => {
                misdeclared.set_name(&[&name, &b".misdeclared"[..]].concat());
                function.set_name(&name);
            }
            None => function.set_name(&name),
        }
    }
}

/// Makes a call of an intrinsic use the overload for its present arguments, and for `result`.
pub fn redeclare<'c>(module: &Module<'c>, call: Instruction<'c>, result: Type<'c>) {
    let intrinsic = call.called_intrinsic().expect("the call is of an intrinsic");
    let arguments = call.operands().take(call.argument_count() as usize).map(Value::ty);
    let signature = call.signature().with_subtypes(&iter::once(result).chain(arguments).collect::<Vec<_>>());
    call.set_stored_type(signature);
    call.callee_slot().set(intrinsic.declare(module, signature).value());
}
