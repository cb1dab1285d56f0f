//! Turns a constant into instructions.

use crate::llvm::{Builder, Value, ValueKind};
use rustc_hash::FxHashMap;

/// For an expression or an aggregate. Its parts are taken from `expanded` where that has them. An aggregate gets those
/// parts inserted one by one, or with `inserts_all` every part.
pub fn expand<'c>(
    constant: Value<'c>,
    builder: Builder<'c>,
    expanded: &FxHashMap<Value<'c>, Value<'c>>,
    inserts_all: bool,
) -> Value<'c> {
    let new = |part: Value<'c>| expanded.get(&part).copied().unwrap_or(part);
    if constant.kind() == ValueKind::Expression {
        let instruction = builder.expression(constant);
        instruction.slots().for_each(|slot| slot.set(new(slot.get())));
        return instruction;
    }
    let is_inserted = |part: &Value<'c>| inserts_all || expanded.contains_key(part);
    let rest: Vec<Value> =
        constant.parts().map(|part| if is_inserted(&part) { part.ty().poison() } else { part }).collect();
    let inserted = (0..).zip(constant.parts()).filter(|(_, part)| is_inserted(part));
    inserted.fold(constant.rebuilt(constant.ty(), None, &rest), |whole, (index, part)| {
        builder.with_part(whole, index, new(part))
    })
}
