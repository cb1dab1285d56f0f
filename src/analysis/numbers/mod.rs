//! Follows the addresses that travel as integers, from `ptrtoint` through arithmetic, phis, slots and calls.
//!
//! ```text
//! %a = ptrtoint ptr addrspace(3) %p    Address in 3
//! %b = add %a, 15                      Address in 3, with an offset of 15
//! %n = load i16, ptr %somewhere        Offset that is small, and may be the distance to anywhere
//! %c = add %b, zext %n                 Address in 3, with such an offset
//! %d = mul %c, 2                       Offset of which nothing is known
//! ```
//!
//! Narrowing asks whether an offset can lead to another space, and `retarget` whether it fits a shorter pointer. As in
//! LLVM's rule for what an `inttoptr` is based on, a number is made of the operands that compute it. Those include the
//! offsets that a pointer got without `inbounds` before it became a number.

mod bounds;
mod content;

pub use bounds::{is_aligning_mask, is_within_page};
pub use content::{Address, Content, Distance};

use super::{Flow, Source, TakenAddresses, behind_casts, direct_calls, flow_of, known_callee};
use super::{underlying_object, whole_accesses};
use crate::llvm::{Call, Function, Module, Opcode, Value, ValueKind};
use crate::targets::{kernels, source_name};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::hash_map::Entry;

/// A host knows addresses in global and constant memory, which is one memory to it, and none in any other.
const FROM_HOST: Distance = Distance::Within(Source::Mixed);

/// OpenCL's functions that say where a work item stands, or how many there are.
const POSITIONS: &str = "get_global_id get_global_size get_global_linear_id get_local_id get_local_size \
    get_local_linear_id get_group_id get_num_groups get_sub_group_id get_sub_group_local_id get_sub_group_size";

/// How the reserved names of other such functions start.
const POSITION_STARTS: &str = "__spirv_BuiltIn __ockl_get_ llvm.nvvm.read.ptx.sreg. llvm.amdgcn.workitem.id \
    llvm.amdgcn.workgroup.id llvm.spv.thread.id llvm.spv.group.id";

/// The intrinsics that lead to what the host has said of a launch.
const LAUNCH_DATA: [&str; 3] =
    ["llvm.amdgcn.dispatch.ptr", "llvm.amdgcn.implicitarg.ptr", "llvm.amdgcn.kernarg.segment.ptr"];

/// How an integer's content follows from that of others.
pub enum Rule<'c> {
    Fixed(Content),
    /// A function stands for its result, an alloca for what it holds, and an aggregate for each of its fields.
    AnyOf(Vec<Value<'c>>),
    Computed(Vec<Value<'c>>),
    /// The address of this pointer. A pointer stands for the offsets that may have led it out of its object.
    AddressOf(Value<'c>, Address),
}

/// The contents of `numbers` and of all that they are made of. `own_rule` comes first, and has to cover `ptrtoint`.
pub fn follow_numbers<'c>(
    module: &Module<'c>,
    numbers: Vec<Value<'c>>,
    own_rule: impl Fn(Value<'c>) -> Option<Rule<'c>>,
) -> FxHashMap<Value<'c>, Content> {
    if numbers.is_empty() {
        return FxHashMap::default();
    }
    let (calls, slots) = Default::default();
    let mut search = Search { kernels: kernels(module), taken: TakenAddresses::with_used_lists(), calls, slots };
    let (mut rules, mut users) = (FxHashMap::default(), FxHashMap::<Value, Vec<Value>>::default());
    let (mut pending, mut arriving) = (numbers, Vec::new());
    while let Some(value) = pending.pop() {
        let Entry::Vacant(place) = rules.entry(value) else { continue };
        let rule = own_rule(value).or_else(|| search.rule_of(value));
        let inputs = match place.insert(rule.unwrap_or_else(|| Rule::Fixed(Content::any(value, Distance::Anywhere)))) {
            Rule::Fixed(content) => {
                arriving.push((value, *content));
                continue;
            }
            Rule::AnyOf(inputs) | Rule::Computed(inputs) => &inputs[..],
            Rule::AddressOf(pointer, _) => std::slice::from_ref(pointer),
        };
        inputs.iter().for_each(|&input| users.entry(input).or_default().push(value));
        pending.extend(inputs);
    }

    let mut contents: FxHashMap<Value, Content> = rules.keys().map(|&value| (value, Content::Unset)).collect();
    while let Some((value, content)) = arriving.pop() {
        let new = contents[&value].or(content);
        if contents.insert(value, new) != Some(new) {
            arriving.extend(users.get(&value).into_iter().flatten().map(|&user| match &rules[&user] {
                Rule::Computed(inputs) => {
                    (user, Content::computed(user, &inputs.iter().map(|input| contents[input]).collect::<Vec<_>>()))
                }
                Rule::AddressOf(_, address) => (user, address.after(new)),
                _ => (user, new),
            }));
        }
    }
    contents
}

struct Search<'c> {
    kernels: FxHashSet<Function<'c>>,
    taken: TakenAddresses<'c>,
    /// For each function whose callers are known, its direct calls.
    calls: FxHashMap<Function<'c>, Option<Vec<Call<'c>>>>,
    slots: FxHashMap<Value<'c>, Option<Vec<Value<'c>>>>,
}

impl<'c> Search<'c> {
    /// Gives `None` for a value that may be anything.
    fn rule_of(&mut self, value: Value<'c>) -> Option<Rule<'c>> {
        let from_host = || Rule::Fixed(Content::any(value, FROM_HOST));
        match (value.kind(), value.operation()) {
            _ if value.ty().space().is_some() && self.is_first_pointer(value) => Some(Rule::Fixed(Content::Zero)),
            (ValueKind::Null | ValueKind::Undef | ValueKind::Poison, _) => Some(Rule::Fixed(Content::Zero)),
            (ValueKind::Data, _) => Some(Rule::Fixed(Content::of_constant(value))),
            (ValueKind::Argument, _) if self.is_from_host(value) => Some(from_host()),
            (ValueKind::Argument, _) => {
                let calls = self.calls_of(value.function())?;
                Some(Rule::AnyOf(calls.iter().map(|call| call.operand(value.argument_index() as u32)).collect()))
            }
            (ValueKind::Function, _) => {
                let lasts = value.as_function()?.blocks().map(|block| block.terminator());
                let exits = lasts.filter(|last| last.opcode() == Opcode::Ret && last.operand_count() > 0);
                Some(Rule::AnyOf(exits.map(|exit| exit.operand(0)).collect()))
            }
            (_, Some(Opcode::Alloca)) => self.stored_in(value).map(|stored| Rule::AnyOf(stored.clone())),
            (_, Some(Opcode::Load)) if self.only_host_writes(underlying_object(value.operand(0))) => Some(from_host()),
            (_, Some(Opcode::Load)) => {
                let slot = behind_casts(value.operand(0));
                self.stored_in(slot).map(|_| Rule::AnyOf(vec![just_stored(slot, value).unwrap_or(slot)]))
            }
            (_, Some(Opcode::Phi | Opcode::Freeze | Opcode::ExtractValue)) => {
                Some(Rule::AnyOf(value.operands().collect()))
            }
            (_, Some(Opcode::Select)) => Some(Rule::AnyOf(value.operands().skip(1).collect())),
            (_, Some(_)) if value.ty().space().is_some() && flow_of(value) != Flow::Opaque => rule_of_pointer(value),
            (_, Some(Opcode::Call | Opcode::Invoke)) => rule_of_call(value.as_call()?),
            (_, Some(Opcode::ICmp)) => Some(Rule::Fixed(Content::any(value, Distance::NONE))),
            // In `-address & 15`, the sign changes neither what the result is made of nor how large it is.
            (_, Some(Opcode::And)) if is_padding(value) => {
                Some(Rule::Computed(vec![value.operand(0).operand(1), value.operand(1)]))
            }
            (_, Some(_)) if is_integer(value) && value.operand_count() > 0 && value.operands().all(is_integer) => {
                Some(Rule::Computed(value.operands().collect()))
            }
            _ => None,
        }
    }

    /// Whether a pointer comes from no other one in sight. Its space is then known from its type, or not at all.
    fn is_first_pointer(&mut self, pointer: Value<'c>) -> bool {
        match (pointer.kind(), pointer.operation()) {
            (ValueKind::Argument, _) => self.is_from_host(pointer) || self.calls_of(pointer.function()).is_none(),
            (_, Some(Opcode::Alloca)) => self.stored_in(pointer).is_none(),
            (_, Some(Opcode::Load)) => underlying_object(pointer.operand(0)).operation() != Some(Opcode::Alloca),
            (_, Some(Opcode::Call | Opcode::Invoke)) => {
                flow_of(pointer) == Flow::Opaque && pointer.as_call().and_then(known_callee).is_none()
            }
            (kind, operation) => {
                operation == Some(Opcode::IntToPtr) || (pointer.is_global() && kind != ValueKind::Function)
            }
        }
    }

    fn calls_of(&mut self, function: Function<'c>) -> Option<&Vec<Call<'c>>> {
        let calls = self.calls.entry(function).or_insert_with(|| {
            let (calls, is_kernel) = (direct_calls(function).collect::<Vec<_>>(), self.kernels.contains(&function));
            let are_all = if is_kernel { calls.is_empty() } else { self.taken.sees_all_callers_of(function) };
            are_all.then_some(calls)
        });
        calls.as_ref()
    }

    fn is_from_host(&mut self, parameter: Value<'c>) -> bool {
        self.kernels.contains(&parameter.function()) && self.calls_of(parameter.function()).is_some()
    }

    fn only_host_writes(&mut self, object: Value<'c>) -> bool {
        if object.kind() != ValueKind::Argument {
            return object.as_call().is_some_and(|call| LAUNCH_DATA.contains(&call.intrinsic_name()));
        }
        let has = |name| object.function().attributes().parameter_has(object.argument_index(), name);
        self.is_from_host(object) && (has("byref") || (has("byval") && has("readonly")))
    }

    fn stored_in(&mut self, slot: Value<'c>) -> Option<&Vec<Value<'c>>> {
        let stored = |accesses: Vec<Value<'c>>| {
            let stores = accesses.into_iter().filter(|access| access.operation() == Some(Opcode::Store));
            stores.map(|store| store.operand(0)).collect()
        };
        self.slots.entry(slot).or_insert_with(|| whole_accesses(slot).map(stored)).as_ref()
    }
}

/// What `load` finds in `slot`, if a store shortly before it tells. Unoptimized code changes a variable step by step.
fn just_stored<'c>(slot: Value<'c>, load: Value<'c>) -> Option<Value<'c>> {
    const MOST_STEPS: usize = 32;
    let mut earlier = std::iter::successors(load.as_instruction(), |later| later.previous()).take(MOST_STEPS);
    let store = earlier.find(|one| one.opcode() == Opcode::Store && behind_casts(one.operand(1)) == slot);
    store.map(|store| store.operand(0))
}

fn is_integer(value: Value) -> bool {
    value.ty().scalar_bits().is_some()
}

fn is_padding(masked: Value) -> bool {
    let (negated, mask) = (masked.operand(0), masked.operand(1).as_signed_integer());
    negated.operation() == Some(Opcode::Sub)
        && negated.operand(0).as_signed_integer().is_some()
        && mask.is_some_and(|mask| is_aligning_mask(!mask))
}

fn rule_of_pointer(pointer: Value<'_>) -> Option<Rule<'_>> {
    match flow_of(pointer) {
        Flow::Gep if !pointer.as_gep()?.is_inbounds() => Some(Rule::Computed(pointer.operands().collect())),
        Flow::Gep | Flow::BitCast | Flow::SpaceCast | Flow::Forwarded => Some(Rule::AnyOf(vec![pointer.operand(0)])),
        Flow::Adjusted => Some(Rule::Computed(pointer.as_call()?.arguments().collect())),
        _ => None,
    }
}

fn rule_of_call(call: Call<'_>) -> Option<Rule<'_>> {
    if let Some(callee) = known_callee(call) {
        return Some(Rule::AnyOf(vec![callee.value()]));
    }
    if ["smin", "smax", "umin", "umax", "abs"].contains(&call.intrinsic_name().trim_start_matches("llvm.")) {
        return Some(Rule::Computed(call.arguments().collect()));
    }
    let symbol = call.direct_callee()?.name();
    let name = source_name(&symbol)?;
    let is_position = POSITIONS.split(' ').any(|known| name == known)
        || POSITION_STARTS.split(' ').any(|start| name.starts_with(start));
    is_position.then(|| Rule::Fixed(Content::any(call.value(), Distance::NONE)))
}
