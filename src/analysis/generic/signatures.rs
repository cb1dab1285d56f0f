//! What may be done with each function's signature.

use super::Leaves;
use crate::analysis::{STACK_SLOTS, TakenAddresses, direct_calls, fixed_by_intrinsics};
use crate::graph::post_order;
use crate::llvm::{AttributeKind, Call, Function, Module, Opcode, Place};
use crate::targets::kernels;
use rustc_hash::{FxHashMap, FxHashSet};

/// Notes the limit on the functions that stayed generic in a run that reached it. A second run then copies none of them.
pub const COPIES_MADE: &str = "narrowed-copies";

/// A definition with generic pointers in its signature, whose calls can be followed.
pub struct FreeSignature {
    /// Whether we see all its callers, so that it can change in place.
    pub can_change: bool,
    /// The most copies that it may get.
    pub copies: u32,
    /// Which arguments may change. The others are passed in a way that depends on their space.
    pub is_free: Vec<bool>,
}

pub fn free_signatures<'c>(
    module: &Module<'c>,
    leaves: &Leaves<'_, 'c>,
    clone_limit: u32,
) -> FxHashMap<Function<'c>, FreeSignature> {
    let mut fixed = kernels(module);
    fixed.extend(fixed_by_intrinsics(module));
    let (mut taken, mut changeable) = (TakenAddresses::with_used_lists(), FxHashMap::default());
    for function in module.functions().filter(|function| !function.is_declaration() && !function.is_interposable()) {
        let types = function.value_type().subtypes();
        if types.iter().all(|&ty| leaves.count(ty) == 0) || leaves.is_too_large(types[0]) || fixed.contains(&function) {
            continue;
        }
        let calls: Vec<Call> = direct_calls(function).collect();
        let Some(can_copy) = inspect_body(function).filter(|_| calls.iter().all(|&call| can_follow(call))) else {
            continue;
        };
        let holders: Vec<_> = calls.iter().map(|call| call.attributes()).chain([function.attributes()]).collect();
        let lists: FxHashSet<_> = holders.iter().filter_map(|holder| holder.list()).collect();
        let kinds = ["byval", "nest", "swiftself", "swiftasync"].iter().chain(&STACK_SLOTS);
        let kinds: Vec<_> = kinds.map(|name| AttributeKind::named(name)).collect();
        let is_bound =
            |index| lists.iter().any(|list| kinds.iter().any(|&kind| list.has(Place::parameter(index), kind)));
        let is_free = |(index, &ty): (usize, _)| leaves.count(ty) > 0 && !leaves.is_too_large(ty) && !is_bound(index);
        let made = function.string_attribute(COPIES_MADE).and_then(|text| String::from_utf8(text).ok()?.parse().ok());
        let allowed = FreeSignature {
            can_change: taken.sees_all_callers_of(function),
            copies: if can_copy { clone_limit.saturating_sub(made.unwrap_or(0)) } else { 0 },
            is_free: types[1..].iter().enumerate().map(is_free).collect(),
        };
        changeable.insert(function, allowed);
    }
    pin_unreached(module, &mut changeable);
    changeable
}

/// Whether the function may be copied, or `None` if its signature must stay and no copy may differ from it.
fn inspect_body(function: Function) -> Option<bool> {
    let has = |name| function.attributes().has(Place::FUNCTION, name);
    if has("naked") || has("presplitcoroutine") || has_no_room_for_casts(function) {
        return None;
    }
    let mut can_copy = !has("noduplicate") && function.blocks().all(|block| block.taken_address().is_none());
    for call in function.instructions().filter_map(|instruction| instruction.as_call()) {
        if call.closes_block() {
            return None;
        }
        can_copy &= !call.is_noduplicate() && call.intrinsic_name() != "llvm.localescape";
    }
    Some(can_copy)
}

/// Some of the edges of these terminators can take no instruction.
pub fn has_no_room_for_casts(function: Function) -> bool {
    function.blocks().any(|block| matches!(block.terminator().opcode(), Opcode::CatchSwitch | Opcode::CallBr))
}

fn can_follow(call: Call) -> bool {
    let is_used_on_own_edge =
        || call.opcode() == Opcode::Invoke && call.uses().any(|slot| slot.point_of_use() == *call);
    !call.is_musttail() && !is_used_on_own_edge() && !call.has_bundle("clang.arc.attachedcall")
}

/// Nothing is known of the arguments of a function that no other leads to.
fn pin_unreached<'c>(module: &Module<'c>, changeable: &mut FxHashMap<Function<'c>, FreeSignature>) {
    let can_change = |function: &Function<'c>| changeable.get(function).is_some_and(|allowed| allowed.can_change);
    let mut callees = FxHashMap::<Function, Vec<Function>>::default();
    for callee in module.functions().filter(can_change) {
        direct_calls(callee).for_each(|call| callees.entry(call.function()).or_default().push(callee));
    }
    let roots = module.functions().filter(|function| !can_change(function));
    let reached: FxHashSet<_> =
        post_order(roots, |caller| callees.get(&caller).into_iter().flatten().copied()).into_iter().collect();
    changeable.iter_mut().for_each(|(function, allowed)| allowed.can_change &= reached.contains(function));
}
