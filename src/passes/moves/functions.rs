//! `move-functions`.

use super::{Chooser, MoveOptions};
use crate::analysis::called_by_intrinsics;
use crate::llvm::{Function, Use, Value};
use crate::rewrite::moves::{apply_to_functions, first_used_as_value};
use crate::{Error, Module, ValueRef};
use rustc_hash::FxHashSet;

/// Moves the functions that `wanted` picks, with their aliases, and says whether there were any. Calls name a function
/// as before, and other users see a cast back. The data layout stays as it is.
///
/// `wanted` sees each function in the old space, apart from the intrinsics, before anything changes.
///
/// # Errors
///
/// If the result would not be valid, or a cast back would lose bits. The module is then untouched.
pub fn move_functions(
    module: &mut Module,
    options: &MoveOptions,
    mut wanted: impl FnMut(ValueRef<'_>) -> bool,
) -> Result<bool, Error> {
    move_chosen_functions(module, options, &mut |function| options.destination_if(wanted(ValueRef::new(function))))
}

/// [`move_functions`], where `new_space` gives each function a space of its own, or `None` to leave it.
///
/// # Errors
///
/// If the result would not be valid, or a cast back would lose bits. The module is then untouched.
pub fn move_functions_to(
    module: &mut Module,
    options: &MoveOptions,
    mut new_space: impl FnMut(ValueRef<'_>) -> Option<u32>,
) -> Result<bool, Error> {
    move_chosen_functions(module, options, &mut |function| Ok(new_space(ValueRef::new(function))))
}

pub fn move_chosen_functions<'c>(
    module: &Module<'c>,
    options: &MoveOptions,
    new_space: Chooser<'_, 'c>,
) -> Result<bool, Error> {
    options.run(module, || {
        let functions = module.functions().filter(|function| !function.is_reserved());
        let chosen = options.choose(module, functions.map(Function::value), new_space)?;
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
    })
}
