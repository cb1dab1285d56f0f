//! What may be done with each function's signature.

use super::Leaves;
use crate::analysis::{TakenAddresses, called_by_intrinsics, calls_seen_through, direct_calls};
use crate::graph::post_order;
use crate::llvm::{AttributeKind, Call, Function, Module, Opcode, Place};
use crate::retype::STACK_SLOTS;
use crate::target::kernels;
use rustc_hash::{FxHashMap, FxHashSet};

/// Notes the limit on the functions that stayed generic in a run that reached it. A second run then copies none of them.
const COPIES_MADE: &str = "narrowed-copies";

/// A definition with generic pointers in its signature, whose calls can be followed.
pub struct Freedom {
    /// Whether we see all its callers, so that it can change in place.
    pub can_change: bool,
    /// The most copies that it may get.
    pub copies: u32,
    /// Which arguments may change. The others are passed in a way that depends on their space.
    pub is_free: Vec<bool>,
}

pub fn note_limit_reached(function: Function, limit: u32) {
    function.set_string_attribute(COPIES_MADE, &limit.to_string());
}

pub fn freedoms<'c>(
    module: &Module<'c>,
    leaves: &Leaves<'_, 'c>,
    clone_limit: u32,
) -> FxHashMap<Function<'c>, Freedom> {
    let mut fixed = kernels(module);
    fixed.extend(
        called_by_intrinsics(module).chain(calls_seen_through(module).into_iter().filter_map(Call::direct_callee)),
    );
    let (mut taken, mut freedoms) = (TakenAddresses::with_used_lists(), FxHashMap::default());
    for function in module.functions().filter(|function| !function.is_declaration() && !function.is_interposable()) {
        let types = function.value_type().subtypes();
        if types.iter().all(|&ty| leaves.count(ty) == 0) || leaves.is_too_large(types[0]) || fixed.contains(&function) {
            continue;
        }
        let calls: Vec<Call> = direct_calls(function).collect();
        let Some(can_copy) = inspect_body(function).filter(|_| calls.iter().all(|&call| can_follow(call))) else {
            continue;
        };
        let holders: Vec<_> = calls.iter().map(|call| call.holder()).chain([function.holder()]).collect();
        let lists: FxHashSet<_> = holders.iter().filter_map(|holder| holder.attributes()).collect();
        let kinds = ["byval", "nest", "swiftself", "swiftasync"].iter().chain(&STACK_SLOTS);
        let kinds: Vec<_> = kinds.map(|name| AttributeKind::named(name)).collect();
        let is_bound =
            |index| lists.iter().any(|list| kinds.iter().any(|&kind| list.has(Place::parameter(index), kind)));
        let is_free = |(index, &ty): (usize, _)| leaves.count(ty) > 0 && !leaves.is_too_large(ty) && !is_bound(index);
        let made = function.string_attribute(COPIES_MADE).and_then(|text| String::from_utf8(text).ok()?.parse().ok());
        let freedom = Freedom {
            can_change: function.is_local() && !taken.include(function),
            copies: if can_copy { clone_limit.saturating_sub(made.unwrap_or(0)) } else { 0 },
            is_free: types[1..].iter().enumerate().map(is_free).collect(),
        };
        freedoms.insert(function, freedom);
    }
    pin_unreached(module, &mut freedoms);
    freedoms
}

/// Whether the function may be copied, or `None` if its signature must stay and no copy may differ from it.
fn inspect_body(function: Function) -> Option<bool> {
    let has = |name| function.holder().has_attribute(Place::FUNCTION, name);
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
fn pin_unreached<'c>(module: &Module<'c>, freedoms: &mut FxHashMap<Function<'c>, Freedom>) {
    let can_change = |function: &Function<'c>| freedoms.get(function).is_some_and(|freedom| freedom.can_change);
    let mut callees = FxHashMap::<Function, Vec<Function>>::default();
    for callee in module.functions().filter(can_change) {
        direct_calls(callee).for_each(|call| callees.entry(call.block().function()).or_default().push(callee));
    }
    let roots = module.functions().filter(|function| !can_change(function));
    let reached: FxHashSet<_> =
        post_order(roots, |caller| callees.get(&caller).into_iter().flatten().copied()).into_iter().collect();
    freedoms.iter_mut().for_each(|(function, freedom)| freedom.can_change &= reached.contains(function));
}
