//! Moves functions, with their aliases.

use super::Choice;
use crate::Module;
use crate::analysis::behind_casts;
use crate::graph::{Reach, post_order};
use crate::llvm::{Block, Call, Function, Opcode, Use, Value, ValueKind};
use crate::rewrite::{retype_behind_casts, settle_if_direct};
use rustc_hash::{FxHashMap, FxHashSet};

/// The functions, and then the aliases that lead to one of them from its own space.
fn with_aliases<'c>(module: &Module<'c>, functions: &[Choice<'c>]) -> Vec<Choice<'c>> {
    let mut all = functions.to_vec();
    if module.aliases().next().is_some() {
        let mut spaces: FxHashMap<Value, u32> = all.iter().map(|function| (function.value, function.to)).collect();
        let aliasee =
            |alias: Value<'c>| (alias.kind() == ValueKind::IndirectSymbol).then(|| behind_casts(alias.operand(0)));
        for alias in post_order(module.aliases().map(|alias| alias.value()), aliasee) {
            let beside = aliasee(alias).filter(|aliasee| aliasee.ty().space() == alias.ty().space());
            if let Some(&to) = beside.and_then(|aliasee| spaces.get(&aliasee)) {
                spaces.insert(alias, to);
                all.push(Choice { value: alias, to });
            }
        }
    }
    all
}

fn block_addresses(symbol: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    symbol.as_function().into_iter().flat_map(Function::blocks).filter_map(Block::taken_address)
}

fn call_at(slot: Use<'_>) -> Option<Call<'_>> {
    slot.user().as_call().filter(|call| call.callee_slot() == slot)
}

/// The first function or alias whose address the program holds in a space that `is_too_narrow` for its new one.
pub fn first_used_as_value<'c>(
    module: &Module<'c>,
    functions: &[Choice<'c>],
    is_too_narrow: impl Fn(u32, u32) -> bool,
) -> Option<Choice<'c>> {
    let symbols = with_aliases(module, functions);
    let moving: FxHashSet<Value> = symbols.iter().map(|symbol| symbol.value).collect();
    let mut constants = Reach::default();
    let mut reaches_program = |user: Value<'c>| {
        constants.from(user, |user, next| match user.as_global() {
            Some(global) => {
                let is_moving_alias = global.kind() == ValueKind::IndirectSymbol && moving.contains(&user);
                !global.is_reserved() && !is_moving_alias
            }
            None if user.is_constant() => {
                next.extend(user.uses().map(Use::user));
                false
            }
            None => true,
        })
    };
    symbols.into_iter().find(|symbol| {
        let is_too_narrow = |pointer: Value| pointer.ty().space().is_some_and(|space| is_too_narrow(space, symbol.to));
        // Two constant casts fold into one.
        let is_cast_on = |user: Value| user.expression_opcode() == Some(Opcode::AddrSpaceCast) && !is_too_narrow(user);
        let addresses = [symbol.value].into_iter().chain(block_addresses(symbol.value));
        let mut users = addresses.flat_map(Value::uses).filter(|&slot| call_at(slot).is_none()).map(Use::user);
        is_too_narrow(symbol.value) && users.any(|user| !is_cast_on(user) && reaches_program(user))
    })
}

pub fn apply_to_functions<'c>(module: &Module<'c>, functions: &[Choice<'c>]) {
    let (mut behind_casts, mut callee_slots, mut aliases) = (Vec::new(), Vec::new(), Vec::new());
    for symbol in with_aliases(module, functions) {
        let is_alias = symbol.value.as_function().is_none();
        let blocks: Vec<_> =
            block_addresses(symbol.value).map(|address| (address, address.ty().in_space(symbol.to))).collect();
        if !is_alias && blocks.is_empty() && symbol.value.uses().all(|slot| call_at(slot).is_some()) {
            symbol.value.set_type(symbol.new_type());
            continue;
        }
        behind_casts.extend([(symbol.value, symbol.new_type())].into_iter().chain(blocks));
        callee_slots
            .extend(symbol.value.uses().filter(|&slot| call_at(slot).is_some()).map(|slot| (slot, symbol.value)));
        aliases.extend(is_alias.then_some(symbol.value));
    }
    retype_behind_casts(module, &behind_casts);
    aliases.into_iter().for_each(|alias| alias.slot(0).set(alias.operand(0).constant_pointer_cast(alias.ty())));
    // A call through a cast into the new space names its callee now.
    let now_direct: Vec<Call> = behind_casts.iter().flat_map(|(symbol, _)| symbol.uses()).filter_map(call_at).collect();
    now_direct.into_iter().for_each(|call| settle_if_direct(module, call));
    callee_slots.into_iter().for_each(|(slot, symbol)| slot.set(symbol));
}
