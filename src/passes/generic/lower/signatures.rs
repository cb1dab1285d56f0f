//! Hands twins through calls, as further parameters. Those of a result come back in slots of the caller, since
//! SPIR-V's logical form has no pointers in structs.
//!
//! A function whose callers are all known gets only the twins that it needs. Any other gets one for each memory, so
//! that every module and every indirect call agrees with it.

use super::memories::Memory;
use super::plan::{Plan, Setting, Step};
use super::twins::{Twins, twin_type, with_twins};
use crate::analysis::generic::SpaceSet;
use crate::llvm::{Builder, Call, Function, Instruction, Opcode, Type, Value};
use crate::rewrite::claims::Change;
use crate::rewrite::{ParameterList, retype_addresses};
use rustc_hash::FxHashMap;

/// Where the twins of one signature go.
#[derive(Clone)]
struct Layout<'c> {
    list: ParameterList<'c>,
    /// Those that follow the old parameters, each with the position of its selector.
    parameters: Vec<(usize, Memory)>,
    /// Those of the result. The addresses of their slots come last.
    results: Vec<Memory>,
}

impl<'c> Layout<'c> {
    /// `set_at` is asked about the result, with `None`, and about each parameter.
    fn new(setting: Setting<'_, 'c>, old: Type<'c>, set_at: impl Fn(Option<usize>) -> SpaceSet) -> Self {
        let (result, own) = (old.subtypes()[0], &old.subtypes()[1..]);
        let twins = |ty, position| {
            with_twins(setting, if setting.holds_generic(ty) { set_at(position) } else { SpaceSet::default() })
        };
        let parameters: Vec<_> = own
            .iter()
            .enumerate()
            .flat_map(|(index, &ty)| twins(ty, Some(index)).map(move |memory| (index, memory)))
            .collect();
        let results: Vec<_> = twins(result, None).collect();
        let added = parameters.iter().map(|&(index, memory)| twin_type(setting, own[index], memory));
        let slots =
            results.iter().map(|&memory| twin_type(setting, result, memory).pointer_in(setting.memories.homes.stack));
        let hides_result = !results.is_empty();
        let list = ParameterList::with_more(old, added.chain(slots), Change::SLOTS.only_if(hides_result));
        Self { list: ParameterList { hides_result, ..list }, parameters, results }
    }

    fn for_anyone(setting: Setting<'_, 'c>, old: Type<'c>) -> Self {
        Self::new(setting, old, |_| setting.memories.all().fold(SpaceSet::default(), |all, memory| all | memory.bit))
    }
}

/// The new signatures of a module.
#[derive(Default)]
pub struct Signatures<'c> {
    functions: FxHashMap<Function<'c>, Layout<'c>>,
    calls: FxHashMap<Call<'c>, (Option<Function<'c>>, Layout<'c>)>,
}

/// Instructions that hold the place of twins until the signatures have changed. A function stands for its result's slots.
pub type StandIns<'c> = FxHashMap<(Value<'c>, u32), Value<'c>>;

impl<'c> Signatures<'c> {
    /// With typed pointers, this already changes the type of each function's address.
    pub fn start(setting: Setting<'_, 'c>, plans: &[Plan<'c>]) -> Self {
        let (spaces, module, mut new) = (setting.spaces, setting.memories.generic.target.module(), Self::default());
        let steps = || plans.iter().flat_map(|plan| &plan.steps);
        let calls = || steps().filter(|(_, step)| matches!(step, Step::Call)).filter_map(|(call, _)| call.as_call());
        let replaced =
            steps().filter(|(_, step)| !matches!(step, Step::Call)).filter_map(|(call, _)| call.as_call()?.callee());
        let replaced: rustc_hash::FxHashSet<Function> = replaced.collect();
        let mut new_types = Vec::new();
        for function in module.functions().filter(|own| {
            !own.is_reserved() && !replaced.contains(own) && setting.takes_or_gives_generic(own.value_type())
        }) {
            let set_at = |index: Option<usize>| {
                index.map_or_else(|| spaces.of_result(function), |index| spaces.of(function, function.argument(index)))
            };
            let layout = match spaces.knows_callers_of(function) {
                true => Layout::new(setting, function.value_type(), set_at),
                false => Layout::for_anyone(setting, function.value_type()),
            };
            new_types.push((function, layout.list.signature));
            new.functions.insert(function, layout);
        }
        for call in calls().filter(|call| setting.takes_or_gives_generic(call.signature())) {
            let known = call.direct_callee().and_then(|callee| new.functions.get(&callee)).cloned();
            new.calls.insert(
                call,
                (call.direct_callee(), known.unwrap_or_else(|| Layout::for_anyone(setting, call.signature()))),
            );
        }
        retype_addresses(module, new_types.into_iter());
        new
    }

    /// For the parameters of a function, and the results of its calls.
    pub fn stand_ins(&self, setting: Setting<'_, 'c>, plan: &Plan<'c>) -> StandIns<'c> {
        let stand_in = |builder: Builder<'c>, value: Value<'c>, memory: Memory| {
            ((value, memory.space), builder.freeze(twin_type(setting, value.ty(), memory).poison()))
        };
        let (function, mut made) = (plan.function, StandIns::default());
        let (parameters, entry) =
            (self.functions.get(&function).map_or(&[][..], |layout| &layout.parameters), function.entry_builder());
        made.extend(parameters.iter().map(|&(index, memory)| stand_in(entry, function.argument(index), memory)));
        for &memory in self.functions.get(&function).map_or(&[][..], |layout| &layout.results) {
            let slot = twin_type(setting, function.value_type().subtypes()[0], memory)
                .pointer_in(setting.memories.homes.stack);
            made.insert((function.value(), memory.space), entry.freeze(slot.poison()));
        }
        for (call, layout) in self.calls_in(plan).map(|(call, _, layout)| (call, layout)) {
            made.extend(layout.results.iter().map(|&memory| stand_in(Builder::before(*call), call.value(), memory)));
        }
        made
    }

    fn calls_in<'s>(
        &'s self,
        plan: &'s Plan<'c>,
    ) -> impl Iterator<Item = (Call<'c>, Option<Function<'c>>, &'s Layout<'c>)> {
        let calls = plan.steps.iter().filter_map(|(user, _)| user.as_call());
        calls.filter_map(|call| self.calls.get(&call).map(|(callee, layout)| (call, *callee, layout)))
    }

    /// Rewrites the calls and the returns of a function. Lists each instruction that is to go, with its heir.
    pub fn pass_twins(
        &self,
        setting: Setting<'_, 'c>,
        plan: &Plan<'c>,
        twins: &Twins<'_, 'c>,
        replaced: &mut Vec<(Instruction<'c>, Option<Value<'c>>)>,
    ) {
        let (function, module) = (plan.function, setting.memories.generic.target.module());
        for (call, callee, layout) in self.calls_in(plan) {
            let (builder, results) =
                (Builder::before(*call), layout.results.iter().map(|&memory| twins.of(call.value(), memory)));
            let slot_for = |twin: Value<'c>| {
                function.builder_for_allocas().alloca(
                    twin.ty(),
                    setting.memories.homes.stack,
                    module.alignment_of(twin.ty()),
                )
            };
            let slots: Vec<Value> = results.clone().map(slot_for).collect();
            let added = layout.parameters.iter().map(|&(index, memory)| twins.of(call.operand(index as u32), memory));
            let new = layout.list.call_with_more(call, callee, &added.chain(slots.iter().copied()).collect::<Vec<_>>());
            for (stand_in, slot) in results.filter_map(Value::as_instruction).zip(slots) {
                replaced.push((stand_in, Some(builder.load(stand_in.ty(), slot, module.alignment_of(stand_in.ty())))));
            }
            replaced.push((*call, Some(new.value())));
        }
        let Some(layout) = self.functions.get(&function) else { return };
        let exits = function.blocks().map(|block| block.terminator()).filter(|last| last.opcode() == Opcode::Ret);
        for (exit, &memory) in exits.flat_map(|exit| layout.results.iter().map(move |memory| (exit, memory))) {
            let twin = twins.of(exit.operand(0), memory);
            Builder::before(exit).store(twin, twins.of(function.value(), memory), module.alignment_of(twin.ty()));
        }
    }

    /// Gives a function its new parameters, in place of their stand-ins. A declaration has none of those.
    pub fn finish(&self, function: Function<'c>, stand_ins: &StandIns<'c>) {
        let Some(layout) = self.functions.get(&function) else { return };
        layout.list.apply_to_function(function, |old| {
            let twins = layout.parameters.iter().map(|&(index, memory)| (old[index], memory));
            let slots = layout.results.iter().map(|&memory| (function.value(), memory));
            for ((old, memory), new) in twins.chain(slots).zip(function.arguments().skip(old.len())) {
                new.name_after(old, &memory.suffix());
                if let Some(stand_in) = stand_ins.get(&(old, memory.space)).and_then(|own| own.as_instruction()) {
                    stand_in.replace_all_uses_with(new);
                    stand_in.erase();
                }
            }
        });
    }
}
