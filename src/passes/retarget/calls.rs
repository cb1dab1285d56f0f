//! The calling conventions and the attributes of functions and calls.

use super::route::Route;
use crate::llvm::{AttributeList, Attributes, Call, Instruction, Module, Place, Type, Value};
use crate::rewrite::SignatureChange;
use rustc_hash::FxHashMap;

/// A GPU has no guard to check the stack against.
const STACK_PROTECTORS: [&str; 3] = ["ssp", "sspstrong", "sspreq"];

/// Makes all functions plain ones, kernels too, along with their calls. Drops the attributes that choose the old
/// processor or speak of the old null.
pub fn restate<'c>(module: &Module<'c>, route: &Route, calls: &[Call<'c>]) {
    let (context, mut known) = (module.context(), FxHashMap::<(AttributeList, Type), Option<AttributeList>>::default());
    let restated = |old: AttributeList<'c>, signature: Type<'c>, types: &[Type<'c>]| {
        let has_other_nulls = route.via_generic.is_some();
        let list = if has_other_nulls {
            SignatureChange::of_nulls(route.new, route.generic, signature, types).attributes(Some(old))?
        } else {
            old
        };
        let mut sets = list.sets();
        if let Some(set) = sets.get_mut(Place::FUNCTION.position()).filter(|_| route.leaves_architecture) {
            let is_own = |key: &[u8]| route.old.own_attributes().any(|start| key.starts_with(start.as_bytes()));
            *set = set.filtered(context, |name, is_string| !(is_string && is_own(name)));
            *set = set.without_all(context, if route.new.is_flat() { &[] } else { &STACK_PROTECTORS });
        }
        AttributeList::from_sets(context, &sets)
    };
    let mut restate = |holder: Attributes<'c>, signature: Type<'c>| {
        let Some(old) = holder.list() else { return };
        let new = match holder.as_call().filter(|_| signature.is_variadic()) {
            Some(call) => restated(
                old,
                signature,
                &[call.value()].into_iter().chain(call.arguments()).map(Value::ty).collect::<Vec<_>>(),
            ),
            None => *known.entry((old, signature)).or_insert_with(|| restated(old, signature, signature.subtypes())),
        };
        holder.set_list(new);
    };
    let convention = |old| match route.leaves_architecture {
        true => route.new.convention_for(old).unwrap_or(route.new.function_convention()),
        false => old,
    };
    for function in module.functions().filter(|function| !function.is_reserved()) {
        restate(function.attributes(), function.value_type());
        function.set_calling_convention(convention(function.calling_convention()));
    }
    for call in Instruction::prefetched(calls) {
        restate(call.attributes(), call.signature());
        if !call.callee().is_some_and(|callee| callee.is_reserved()) {
            call.set_calling_convention(convention(call.calling_convention()));
        }
    }
}
