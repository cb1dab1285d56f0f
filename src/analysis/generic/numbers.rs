//! Follows the addresses that travel as integers, from `ptrtoint` through offsets, phis, slots and calls to `inttoptr`.
//!
//! Adding a number keeps an address in its space, unless that number is the distance to another space. So an offset
//! must be known to be made of no address, or to be too short for such a distance.

use super::origin::Nullness;
use super::{Origin, Solution};
use crate::analysis::{Flow, Source, TakenAddresses, direct_calls, flow_of, known_callee, trail, whole_accesses};
use crate::llvm::{Call, Function, Opcode, Value, ValueKind};
use crate::targets::{kernels, source_name};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::hash_map::Entry;

/// The attachment of an `inttoptr` that a run which made copies has left. The copies could tell a second run more.
pub const NOT_FOLLOWED: &str = "narrowed.number";

/// A mask or a tag within this many bytes leaves an address in its object's space.
const LARGEST_ALIGNMENT: i64 = 1 << 12;

/// What an integer holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    /// Nothing has reached it yet.
    Unset,
    /// Both an offset and null.
    Zero,
    /// With the number of bits that may have come from elsewhere.
    Offset(u32),
    Address(Origin),
    Unknown,
}

impl Content {
    fn or(self, other: Self) -> Self {
        use Content::*;
        match (self, other) {
            (Unset, only) | (only, Unset) => only,
            (Zero, Zero) => Zero,
            (Zero, Offset(bits)) | (Offset(bits), Zero) => Offset(bits),
            (Offset(first), Offset(second)) => Offset(first.max(second)),
            (Zero, Address(origin)) | (Address(origin), Zero) => Address(origin.or(Origin::NULL)),
            (Address(first), Address(second)) if first.source == second.source => Address(first.or(second)),
            _ => Unknown,
        }
    }

    /// For an offset.
    fn foreign_bits(self) -> Option<u32> {
        match self {
            Self::Zero => Some(0),
            Self::Offset(bits) => Some(bits),
            _ => None,
        }
    }
}

/// How an integer's content follows from that of others.
enum Rule<'c> {
    Fixed(Content),
    /// A function stands for its result, and an alloca for what it holds.
    AnyOf(Vec<Value<'c>>),
    Computed(Vec<Value<'c>>),
}

struct Search<'s, 'a, 'c> {
    solution: &'s Solution<'a, 'c>,
    /// The origin of the operand of each `ptrtoint`, over all contexts.
    exposed: FxHashMap<Value<'c>, Origin>,
    kernels: FxHashSet<Function<'c>>,
    taken: TakenAddresses<'c>,
    /// For each function whose callers are known, its direct calls.
    calls: FxHashMap<Function<'c>, Option<Vec<Call<'c>>>>,
    slots: FxHashMap<Value<'c>, Option<Vec<Value<'c>>>>,
}

/// Each `inttoptr` to the generic space whose number can only be an address in one other space.
pub fn find_addresses<'c>(solution: &Solution<'_, 'c>) -> FxHashMap<Value<'c>, Origin> {
    let (mut exposed, mut wanted) = (FxHashMap::<Value, Origin>::default(), Vec::new());
    for &id in &solution.live {
        let graph = solution.graph(id);
        for &user in graph.users.iter().filter(|user| !user.ty().is_vector()) {
            match (user.opcode(), graph.first_nodes.get(&user.operands().next().unwrap_or(user.value()))) {
                (Opcode::PtrToInt, Some(&node)) => {
                    let known = exposed.entry(user.value()).or_insert(Origin::UNDEFINED);
                    *known = known.or(solution.contexts[id].origins[node as usize]);
                }
                // One that is only cast to its space is the work of an earlier run.
                (Opcode::IntToPtr, _) if graph.first_nodes.contains_key(&user.value()) => {
                    let is_settled = user.uses().all(|slot| flow_of(slot.user()) == Flow::SpaceCast);
                    let is_left = user.has_attachment(user.ty().context().metadata_kind(NOT_FOLLOWED));
                    wanted.extend((!is_settled && !is_left).then_some(user.value()));
                }
                _ => {}
            }
        }
    }
    if wanted.is_empty() {
        return FxHashMap::default();
    }
    let (taken, calls, slots) = (TakenAddresses::with_used_lists(), FxHashMap::default(), FxHashMap::default());
    let mut search = Search { solution, exposed, kernels: kernels(solution.facts.module), taken, calls, slots };
    let contents = search.contents(wanted.iter().map(|pointer| pointer.operand(0)).collect());
    let address_in = |pointer: Value<'c>| match contents[&pointer.operand(0)] {
        Content::Address(origin) => Some((pointer, Origin { is_object: false, ..origin })),
        _ => None,
    };
    wanted.into_iter().filter_map(address_in).collect()
}

impl<'c> Search<'_, '_, 'c> {
    /// Those of `pending` and of all that they are made of.
    fn contents(&mut self, mut pending: Vec<Value<'c>>) -> FxHashMap<Value<'c>, Content> {
        let (mut rules, mut users) = (FxHashMap::default(), FxHashMap::<Value, Vec<Value>>::default());
        let mut arriving = Vec::new();
        while let Some(value) = pending.pop() {
            let Entry::Vacant(place) = rules.entry(value) else { continue };
            match place.insert(self.rule_of(value)) {
                Rule::Fixed(content) => arriving.push((value, *content)),
                Rule::AnyOf(inputs) | Rule::Computed(inputs) => {
                    inputs.iter().for_each(|&input| users.entry(input).or_default().push(value));
                    pending.extend(&*inputs);
                }
            }
        }

        // No program can rely on the distance between two spaces to fit into three quarters of a pointer's bits.
        let generic = self.solution.facts.generic;
        let longest = generic.target.pointer_layout(generic.space).bits / 4 * 3;
        let mut contents: FxHashMap<Value, Content> = rules.keys().map(|&value| (value, Content::Unset)).collect();
        while let Some((value, content)) = arriving.pop() {
            let new = contents[&value].or(content);
            if contents.insert(value, new) != Some(new) {
                arriving.extend(users.get(&value).into_iter().flatten().map(|&user| match &rules[&user] {
                    Rule::Computed(inputs) => {
                        (user, computed(user, longest, &inputs.iter().map(|input| contents[input]).collect::<Vec<_>>()))
                    }
                    _ => (user, new),
                }));
            }
        }
        contents
    }

    fn rule_of(&mut self, value: Value<'c>) -> Rule<'c> {
        let from_elsewhere = Rule::Fixed(value.ty().scalar_bits().map_or(Content::Unknown, Content::Offset));
        let followed = match (value.kind(), value.operation()) {
            (ValueKind::Null, _) => Some(Rule::Fixed(Content::Zero)),
            (ValueKind::Data, _) => {
                Some(Rule::Fixed(if value.as_integer() == Some(0) { Content::Zero } else { Content::Offset(0) }))
            }
            (ValueKind::Undef | ValueKind::Poison, _) => Some(Rule::Fixed(Content::Zero)),
            (ValueKind::Argument, _) => self.rule_of_parameter(value),
            (ValueKind::Function, _) => value.as_function().map(|function| {
                let exits =
                    function.blocks().map(|block| block.terminator()).filter(|last| last.opcode() == Opcode::Ret);
                Rule::AnyOf(exits.map(|exit| exit.operand(0)).collect())
            }),
            (_, Some(Opcode::Alloca)) => self.stored_in(value).map(|stored| Rule::AnyOf(stored.clone())),
            (_, Some(Opcode::Load)) => {
                let slot = trail(value.operand(0), |flow| matches!(flow, Flow::BitCast | Flow::SpaceCast)).last();
                slot.filter(|&slot| self.stored_in(slot).is_some()).map(|slot| Rule::AnyOf(vec![slot]))
            }
            (_, Some(Opcode::PtrToInt | Opcode::PtrToAddr)) => Some(self.rule_of_address(value)),
            (_, Some(Opcode::Phi | Opcode::Freeze)) => Some(Rule::AnyOf(value.operands().collect())),
            (_, Some(Opcode::Select)) => Some(Rule::AnyOf(value.operands().skip(1).collect())),
            (_, Some(Opcode::Call | Opcode::Invoke)) => value.as_call().and_then(rule_of_call),
            (_, Some(Opcode::ICmp)) | (_, None) => None,
            _ => Some(Rule::Computed(value.operands().collect())).filter(|_| value.operands().all(is_integer)),
        };
        followed.unwrap_or(from_elsewhere)
    }

    fn rule_of_parameter(&mut self, parameter: Value<'c>) -> Option<Rule<'c>> {
        let (function, is_kernel) = (parameter.function(), self.kernels.contains(&parameter.function()));
        let calls = self.calls.entry(function).or_insert_with(|| {
            let calls: Vec<Call> = direct_calls(function).collect();
            let are_all = if is_kernel { calls.is_empty() } else { self.taken.sees_all_callers_of(function) };
            are_all.then_some(calls)
        });
        let arguments = calls.as_ref()?.iter().map(|call| call.operand(parameter.argument_index() as u32));
        // A host knows no address in local or private memory.
        Some(if is_kernel { Rule::Fixed(Content::Offset(0)) } else { Rule::AnyOf(arguments.collect()) })
    }

    fn stored_in(&mut self, slot: Value<'c>) -> Option<&Vec<Value<'c>>> {
        let stored = |accesses: Vec<Value<'c>>| {
            let stores = accesses.into_iter().filter(|access| access.operation() == Some(Opcode::Store));
            stores.map(|store| store.operand(0)).collect()
        };
        self.slots.entry(slot).or_insert_with(|| whole_accesses(slot).map(stored)).as_ref()
    }

    fn rule_of_address(&self, number: Value<'c>) -> Rule<'c> {
        let (generic, pointer) = (self.solution.facts.generic, number.operand(0));
        let is_whole = number.ty().scalar_bits() == Some(generic.target.pointer_layout(generic.space).bits);
        let origin = match pointer.ty().space().filter(|_| is_whole && number.operation() == Some(Opcode::PtrToInt)) {
            Some(space) if space != generic.space => generic.has_same_number(space).then(|| Origin::of_space(space)),
            Some(_) if pointer.is_constant() => Origin::of_constant(pointer, generic).ok(),
            Some(_) if pointer.operation() == Some(Opcode::IntToPtr) && pointer.operand(0).ty() == number.ty() => {
                return Rule::AnyOf(vec![pointer.operand(0)]);
            }
            _ => self.exposed.get(&number).copied().filter(|_| is_whole),
        };
        Rule::Fixed(match origin.map(|origin| (origin, origin.source)) {
            Some((origin, Source::Space(space))) if space != generic.space => Content::Address(origin),
            Some((origin, Source::Nothing)) if !origin.may_be_number() => Content::Zero,
            _ => Content::Unknown,
        })
    }
}

fn is_integer(value: Value) -> bool {
    value.ty().scalar_bits().is_some() && !value.ty().is_vector()
}

fn rule_of_call(call: Call<'_>) -> Option<Rule<'_>> {
    if let Some(callee) = known_callee(call) {
        return Some(Rule::AnyOf(vec![callee.value()]));
    }
    let symbol = call.direct_callee()?.name();
    let is_arithmetic =
        ["smin", "smax", "umin", "umax", "abs"].contains(&call.intrinsic_name().trim_start_matches("llvm."));
    let starts = ["get_global_", "get_local_", "get_group_id", "get_num_groups", "__spirv_BuiltIn"];
    let is_position = symbol.starts_with(b"_Z")
        && starts.iter().any(|start| source_name(&symbol).is_some_and(|name| name.starts_with(start)));
    if is_arithmetic {
        Some(Rule::Computed(call.arguments().collect()))
    } else {
        is_position.then_some(Rule::Fixed(Content::Offset(0)))
    }
}

/// An offset may have at most `longest` bits from elsewhere.
fn computed(result: Value, longest: u32, inputs: &[Content]) -> Content {
    use Content::*;
    let small = |range: std::ops::Range<i64>| {
        result.operand(1).as_signed_integer().is_some_and(|number| range.contains(&number))
    };
    // What is added to null may be a whole address from the host.
    let can_add = |origin: Origin, other: Content| {
        other.foreign_bits().is_some_and(|bits| bits <= longest)
            && (!origin.may_be_null() || result.operands().any(|side| side.kind() == ValueKind::Data))
    };
    let moved = |origin: Origin| {
        Address(Origin { null: if origin.may_be_null() { Nullness::Offset } else { origin.null }, ..origin })
    };
    match (result.operation(), inputs) {
        _ if inputs.contains(&Unset) => Unset,
        (Some(Opcode::And), _) if small(0..LARGEST_ALIGNMENT) => Offset(0),
        _ if inputs.iter().all(|input| input.foreign_bits().is_some()) => {
            Offset(foreign_bits_of(result, inputs.iter().filter_map(|input| input.foreign_bits()).max().unwrap_or(0)))
        }
        (Some(Opcode::Add), &[Address(origin), other] | &[other, Address(origin)]) if can_add(origin, other) => {
            moved(origin)
        }
        (Some(Opcode::Sub), &[Address(origin), other]) if can_add(origin, other) => moved(origin),
        (Some(Opcode::Sub), &[Address(first), Address(second)])
            if first.source == second.source && !first.or(second).may_be_null() =>
        {
            Offset(0)
        }
        (Some(Opcode::And), &[Address(origin), _]) if small(-LARGEST_ALIGNMENT..0) => moved(origin),
        (Some(Opcode::Or), &[Address(origin), _]) if small(0..LARGEST_ALIGNMENT) => moved(origin),
        _ => Unknown,
    }
}

/// A shift, or a constant factor, could put the halves of a distance together again.
fn foreign_bits_of(result: Value, of_inputs: u32) -> u32 {
    let (own, constant) =
        (result.ty().scalar_bits().unwrap_or(u32::MAX), result.operands().find_map(Value::as_signed_integer));
    let added = match result.operation() {
        _ if of_inputs == 0 => 0,
        Some(Opcode::Shl) => result.operand(1).as_integer().map_or(own, |count| count.min(own.into()) as u32),
        Some(Opcode::Mul) => constant.and_then(|factor| factor.unsigned_abs().checked_ilog2()).unwrap_or(0),
        _ => 0,
    };
    of_inputs.saturating_add(added).min(own)
}
