//! Changes the types of chosen globals, unnoticed by their users, or puts others in their place.

use super::{ConstantMap, SpaceMap, TypeMap, metadata};
use crate::graph::post_order;
use crate::llvm::{Block, Function, Module, Type, Use, Value, ValueKind};
use rustc_hash::FxHashMap;

/// Gives each global another pointer type, and its users a cast back. Metadata that names it directly still does.
///
/// Each constant on top of them is rebuilt once. Replacing the uses of one global after another would rebuild a table
/// once for each of its entries.
pub fn retype_behind_casts<'c>(module: &Module<'c>, changes: &[(Value<'c>, Type<'c>)]) {
    let mut changes: Vec<_> = changes.iter().copied().filter(|(global, ty)| global.ty() != *ty).collect();
    let wrappers =
        changes.iter().flat_map(|&(global, ty)| global.constant_users().into_iter().map(move |user| (user, ty)));
    let wrappers: Vec<_> = wrappers.filter(|(user, _)| user.kind() == ValueKind::SymbolWrapper).collect();
    changes.extend(wrappers);

    let (affected, slots) = holders_of(&changes);
    let identity = SpaceMap::default();
    let (mut constants, mut types) = (ConstantMap::EMPTY, TypeMap::new(&identity));
    changes.iter().for_each(|&(symbol, ty)| constants.retype_behind_cast(symbol, ty));
    slots.iter().for_each(|slot| slot.set(constants.get(slot.get(), &mut types)));
    let dependents = || affected.iter().copied().filter(|constant| !constant.is_global());
    let in_metadata = dependents().filter(|constant| constant.is_used_by_metadata());
    let changed: FxHashMap<_, _> = in_metadata.map(|old| (old, constants.get(old, &mut types))).collect();
    if !changed.is_empty() {
        metadata::replace_in_nodes(module, &changed);
        metadata::replace_wrapped_values(module, &changed);
    }
    constants.destroy_stale(dependents());
}

/// Makes the slots that `is_wanted` hold the second of each pair wherever they held the first, which has the same type.
/// Metadata stays as it is.
pub fn replace_symbols<'c>(pairs: &[(Value<'c>, Value<'c>)], is_wanted: impl Fn(Use<'c>) -> bool) {
    let identity = SpaceMap::default();
    let (mut constants, mut types) = (ConstantMap::EMPTY, TypeMap::new(&identity));
    pairs.iter().for_each(|&(old, new)| constants.replace(old, new));
    let (_, slots) = holders_of(pairs);
    slots.into_iter().filter(|&slot| is_wanted(slot)).for_each(|slot| slot.set(constants.get(slot.get(), &mut types)));
}

/// The symbols that `changes` start with and the constants on top of them, and the slots of instructions and globals that
/// hold one of those.
fn holders_of<'c, T>(changes: &[(Value<'c>, T)]) -> (Vec<Value<'c>>, Vec<Use<'c>>) {
    // A block's address names its function without being built from it.
    let users = |constant: Value<'c>| {
        constant.constant_users().into_iter().filter(|user| user.kind() != ValueKind::BlockAddress)
    };
    let affected = post_order(changes.iter().map(|(symbol, _)| *symbol), users);
    let is_editable = |slot: &Use| !slot.user().is_constant() || slot.user().is_global();
    let slots = affected.iter().flat_map(|constant| constant.uses()).filter(is_editable).collect();
    (affected, slots)
}

/// Whether metadata uses any of `globals`, or a constant on top of one.
#[inline(never)]
pub fn is_named_in_metadata(globals: &[Value]) -> bool {
    // From LLVM 21 a block's address is no user of its function.
    let blocks = globals.iter().filter_map(|global| global.as_function()).flat_map(Function::blocks);
    let symbols = globals.iter().copied().chain(blocks.filter_map(Block::taken_address));
    post_order(symbols, Value::constant_users).into_iter().any(Value::is_used_by_metadata)
}
