//! Moves the result of a declaration, and updates direct calls.

use super::move_local;
use crate::Module;
use crate::analysis::direct_calls;
use crate::llvm::{Call, Function, Type};
use crate::rewrite::{SignatureChange, retype_behind_casts};
use crate::targets::Target;

pub fn apply_to_result<'c>(module: &Module<'c>, function: Function<'c>, to: u32) {
    let (old, calls): (Type, Vec<Call>) = (function.value_type(), direct_calls(function).collect());
    let mut types = old.subtypes().to_vec();
    types[0] = types[0].in_space(to);
    let change = SignatureChange::to_spaces(Target::of(module), old, old.with_subtypes(&types));
    retype_behind_casts(module, &[(function.value(), function.ty().pointing_to(change.signature))]);
    change.apply_to_function(function, change.attributes(function.attributes().list()));
    for call in calls {
        move_local(call.value(), to, call.uses().collect(), call.builder_after());
        change.apply_to_call(call, change.attributes(call.attributes().list()));
        call.callee_slot().set(function.value());
    }
}
