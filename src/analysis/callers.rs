//! Who can call a function.

use crate::graph::post_order;
use crate::llvm::{Call, Function, Value, ValueKind};

/// The calls that name the function with its own signature.
pub fn direct_calls(function: Function<'_>) -> impl Iterator<Item = Call<'_>> {
    function.uses().filter(move |&slot| function.is_called_by(slot)).filter_map(|slot| slot.user().as_call())
}

/// Whether the function is used other than by a direct call.
///
/// Being listed in `llvm.used` and the like, or having the address of a block taken, lets nobody call a function.
pub fn is_address_taken(function: Function) -> bool {
    let built_on = |constant: Value| constant.kind() != ValueKind::BlockAddress;
    let constants =
        post_order([function.value()], |constant| constant.constant_users().into_iter().filter(|&user| built_on(user)));
    constants.into_iter().flat_map(Value::uses).any(|slot| match slot.user() {
        user if user.is_global() => !matches!(&user.name()[..], b"llvm.used" | b"llvm.compiler.used"),
        user => !user.is_constant() && (slot.get() != function.value() || !function.is_called_by(slot)),
    })
}
