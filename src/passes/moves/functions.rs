//! `move-functions`.

use super::{Choice, Chooser, MoveOptions};
use crate::analysis::{behind_casts, called_by_intrinsics};
use crate::graph::{Reach, post_order};
use crate::llvm::{Block, Call, Function, Opcode, Use, Value, ValueKind};
use crate::retype::{retype_behind_casts, settle_if_direct};
use crate::{Error, Module, ValueRef};
use rustc_hash::{FxHashMap, FxHashSet};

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
