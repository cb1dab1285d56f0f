//! `move-functions`.

use super::MoveOptions;
use super::selection::Selection;
use crate::analysis::called_by_intrinsics;
use crate::llvm::{Function, Use, Value};
use crate::rewrite::moves::Choice;
use crate::rewrite::moves::{apply_to_functions, first_used_as_value};
use crate::{Error, Module};
use rustc_hash::FxHashSet;

pub fn run<'c>(
    module: &Module<'c>,
    _: &MoveOptions,
    selection: &mut Selection<'_, 'c>,
) -> Result<Vec<Choice<'c>>, Error> {
    let functions = module.functions().filter(|function| !function.is_reserved());
    let chosen = selection.choose(functions.map(Function::value))?;
    let named_directly: FxHashSet<Value> =
        module.resolvers().chain(called_by_intrinsics(module)).map(Function::value).collect();
    let is_attached = |slot: Use| {
        slot.user()
            .as_call()
            .is_some_and(|call| call.has_bundle("clang.arc.attachedcall") && call.callee_slot() != slot)
    };
    if let Some(fixed) = chosen
        .iter()
        .find(|function| named_directly.contains(&function.value) || function.value.uses().any(is_attached))
    {
        return Err(fixed.refusal(module, "an ifunc, an intrinsic or a bundle must name it directly"));
    }
    if let Some(function) = first_used_as_value(module, &chosen, |space, to| {
        module.pointer_layout(space).bits < module.pointer_layout(to).bits
    }) {
        return Err(function.refusal(module, "its address is used as a value, and a cast back would lose bits"));
    }
    apply_to_functions(module, &chosen);
    Ok(chosen)
}
