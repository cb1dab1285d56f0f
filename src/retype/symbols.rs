//! Changes the types of chosen globals, unnoticed by their users.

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

    // A block's address names its function without being built from it.
    let users = |constant: Value<'c>| {
        constant.constant_users().into_iter().filter(|user| user.kind() != ValueKind::BlockAddress)
    };
    let affected = post_order(changes.iter().map(|(symbol, _)| *symbol), users);
    let is_editable = |slot: &Use| !slot.user().is_constant() || slot.user().is_global();
    let slots: Vec<Use> = affected.iter().flat_map(|constant| constant.uses()).filter(is_editable).collect();

    let identity = SpaceMap::default();
    let (mut constants, mut types) = (ConstantMap::default(), TypeMap::new(&identity));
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

/// Whether metadata uses any of `globals`, or a constant on top of one.
#[inline(never)]
pub fn is_named_in_metadata(globals: &[Value]) -> bool {
    // From LLVM 21 a block's address is no user of its function.
    let blocks = globals.iter().filter_map(|global| global.as_function()).flat_map(Function::blocks);
    let symbols = globals.iter().copied().chain(blocks.filter_map(Block::taken_address));
    post_order(symbols, Value::constant_users).into_iter().any(Value::is_used_by_metadata)
}
