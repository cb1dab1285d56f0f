//! Carries out the plans. Afterwards a generic pointer is only handed on, or cast to and from its integer.

use super::arms::{Arms, Overloads};
use super::claims::{drop_claims_on_pointers, forget_invariant_groups};
use super::form::{Form, choose};
use super::memories::{Memory, null_of};
use super::plan::{Plan, Setting, Step};
use super::signatures::{Signatures, StandIns};
use super::tags::Tags;
use super::twins::Twins;
use crate::analysis::generic::{Graph, SpaceSet};
use crate::analysis::is_in_object;
use crate::llvm::{Builder, EdgeSplitter, Function, Instruction, Type, Value};
use crate::rewrite::claims::{Change, revise_everywhere};
use crate::rewrite::{copy_for_arm, gather_allocas};
use crate::targets::{GENERIC_STAND_IN, Reply};
use rustc_hash::FxHashMap;

/// Instructions that are to go, each with the value that takes its place. Until then, all can still be looked up.
type Replaced<'c> = Vec<(Instruction<'c>, Option<Value<'c>>)>;

struct Body<'a, 'c> {
    setting: Setting<'a, 'c>,
    function: Function<'c>,
    form: &'a dyn Form<'c>,
}

/// Gives the new declarations with the names that they are to get.
pub fn rewrite_all<'c>(setting: Setting<'_, 'c>, plans: &[Plan<'c>]) -> Vec<(Function<'c>, Vec<u8>)> {
    let (module, mut overloads) = (setting.memories.generic.target.module(), Overloads::default());
    let declarations: Vec<Function> = module.functions().filter(|function| function.is_declaration()).collect();
    let signatures = if setting.is_logical { Signatures::start(setting, plans) } else { Signatures::default() };
    forget_invariant_groups(setting, plans);
    // The cast to a real generic pointer may now be in another function than before.
    if plans.iter().flat_map(|plan| &plan.steps).any(|(_, step)| matches!(step, Step::RealPointers(_))) {
        revise_everywhere(module, Change::CASTS);
    }
    for plan in plans {
        let graph = setting.spaces.graph(plan.function);
        drop_claims_on_pointers(setting, &graph.users);
        if setting.is_logical {
            hide_from_debuggers(setting, graph);
            let stand_ins = signatures.stand_ins(setting, plan);
            let twins = Twins::make(setting, graph, stand_ins.clone());
            let mut replaced = Body { setting, function: plan.function, form: &twins }.rewrite(plan, &mut overloads);
            signatures.pass_twins(setting, plan, &twins, &mut replaced);
            replace_all(&replaced);
            signatures.finish(plan.function, &stand_ins);
        } else {
            let form = &Tags(setting.memories);
            replace_all(&Body { setting, function: plan.function, form }.rewrite(plan, &mut overloads));
        }
    }
    declarations.into_iter().for_each(|declaration| signatures.finish(declaration, &StandIns::default()));
    overloads.unnamed
}

/// A debugger would show the selector as the pointer.
fn hide_from_debuggers<'c>(setting: Setting<'_, 'c>, graph: &Graph<'c>) {
    let values = graph.function.arguments().chain(graph.users.iter().map(|user| user.value()));
    for value in values.filter(|value| value.is_used_by_metadata() && setting.holds_generic(value.ty())) {
        let slots: Vec<_> = value.uses().collect();
        value.replace_all_uses_with(value.ty().poison());
        slots.into_iter().rev().for_each(|slot| slot.set(value));
    }
}

fn replace_all(replaced: &Replaced) {
    let mut heirs: FxHashMap<Value, Value> =
        replaced.iter().filter_map(|&(old, heir)| Some((old.value(), heir?))).collect();
    for &(old, _) in replaced.iter().filter(|(old, _)| !old.ty().is_void()) {
        // An heir may be replaced itself. Only dead code holds a cycle of them.
        let (mut chain, mut heir) = (Vec::new(), old.value());
        while let Some(next) = heirs.remove(&heir) {
            chain.push(std::mem::replace(&mut heir, next));
        }
        let heir = if chain.is_empty() || chain.contains(&heir) { old.ty().poison() } else { heir };
        heirs.extend(chain.into_iter().map(|link| (link, heir)));
        if !heir.is_constant() && heir.name().is_empty() {
            heir.take_name(old.value());
        }
        old.replace_all_uses_with(heir);
    }
    Instruction::erase_all(&replaced.iter().map(|&(old, _)| old).collect::<Vec<_>>());
}

impl<'c> Body<'_, 'c> {
    fn set_of(&self, value: Value<'c>) -> SpaceSet {
        self.setting.spaces.of(self.function, value)
    }

    fn rewrite(&self, plan: &Plan<'c>, overloads: &mut Overloads<'c>) -> Replaced<'c> {
        let (memories, mut replaced) = (self.setting.memories, self.unusable_lifetimes(plan));
        let mut arms = Arms { memories, form: self.form, overloads, edges: EdgeSplitter::default() };
        gather_allocas(
            self.function,
            plan.steps.iter().filter(|(_, step)| matches!(step, Step::Access(_))).map(|own| own.0),
        );
        for &(user, ref step) in plan.steps.iter().rev() {
            let heir = match step {
                Step::CastToGeneric => Some(self.cast_to_generic(user)),
                Step::CastFromGeneric => Some(self.cast_from_generic(user)),
                Step::Offset => Some(self.form.offset(user)),
                Step::Mask => Some(self.form.mask(user)),
                Step::Number => Some(self.number(user)),
                Step::Forward => Some(user.operand(0)),
                Step::Answer(replies) => Some(self.answer(user, replies)),
                Step::Access(access) => arms.access(user, access, |builder, generic, memory, pointer| {
                    self.unless_null(builder, generic, memory, pointer)
                }),
                Step::RealPointers(arguments) => {
                    let pointers =
                        arguments.iter().map(|(index, memories)| (*index, self.real_pointer(user, *index, memories)));
                    arms.call_with(user, &pointers.collect::<Vec<_>>())
                }
                Step::Printed(memories) => {
                    let (pointer, address) = (self.real_pointer(user, 0, memories), user.operand(1));
                    let address = Builder::before(user).cast(address, address.ty().pointing_to(pointer.ty()));
                    copy_for_arm(user, user, &[(0, pointer), (1, address)]);
                    None
                }
                &Step::Lanes { addresses, mask } => {
                    arms.lanes(user, addresses, mask, &memories.holding_data(self.set_of(user.operand(addresses))))
                }
                Step::Erase if is_lifetime_marker(user) => continue,
                Step::Erase => None,
                Step::Compare | Step::Difference => {
                    let heir =
                        if matches!(step, Step::Compare) { self.form.compare(user) } else { self.form.subtract(user) };
                    replaced.extend(heir.map(|heir| (user, Some(heir))));
                    continue;
                }
                Step::Call => {
                    let callee = user.slot(user.operand_count() - 1);
                    if memories.is_generic(callee.get().ty()) {
                        // A call that came to name its callee would have more rules to keep.
                        let builder = Builder::before(user);
                        callee.set(builder.disguise(self.form.pointer_in(builder, callee.get(), memories.code())));
                    }
                    continue;
                }
            };
            replaced.push((user, heir));
        }
        arms.edges.update_phis();
        replaced
    }

    /// An alloca that lost only the start of its lifetime would seem dead, so a function keeps all its markers or none.
    fn unusable_lifetimes(&self, plan: &Plan<'c>) -> Replaced<'c> {
        let has_any = plan.steps.iter().any(|&(user, _)| is_lifetime_marker(user));
        let markers = has_any.then(|| self.function.instructions().filter(|&user| is_lifetime_marker(user)));
        markers.into_iter().flatten().map(|marker| (marker, None)).collect()
    }

    fn cast_to_generic(&self, cast: Instruction<'c>) -> Value<'c> {
        let (builder, memories, source) = (Builder::before(cast), self.setting.memories, cast.operand(0));
        let memory = memories.of_space(source.ty().scalar_space().expect("a cast takes pointers"));
        let (pointer, ty) = (builder.cast(source, source.ty().in_space(memory.space)), memories.integer_for(cast.ty()));
        let mut number = self.form.number_for(builder, pointer, memory, ty);
        if memory != memories.global()
            && !is_in_object(source)
            && self.setting.spaces.is_observed(self.function, cast.value())
        {
            let is_null = builder.equality(pointer, null_of(memories.generic, memories.homes, pointer.ty()), true);
            number = builder.select(is_null, ty.null(), number);
        }
        builder.cast(number, cast.ty())
    }

    fn cast_from_generic(&self, cast: Instruction<'c>) -> Value<'c> {
        let (builder, memories, source) = (Builder::before(cast), self.setting.memories, cast.operand(0));
        let memory = memories.of_space(cast.ty().scalar_space().expect("a cast gives pointers"));
        let sources = match memories.homes.is_cpu {
            true => memories.holding_data(self.set_of(source)),
            false => vec![memory],
        };
        self.cast_by_tag(builder, source, &sources, cast.ty())
    }

    /// The number that the pointer has in the tagged form.
    fn number(&self, cast: Instruction<'c>) -> Value<'c> {
        let (builder, memories, pointer) = (Builder::before(cast), self.setting.memories, cast.operand(0));
        let (set, ty) = (self.set_of(pointer), memories.integer_for(pointer.ty()));
        let number_in = |memory| {
            let twin = self.form.pointer_in(builder, pointer, memory);
            (memory, Tags(memories).number_for(builder, twin, memory, ty))
        };
        // Null selects global memory.
        let numbers: Vec<_> = memories.within(set | memories.global().bit).map(number_in).collect();
        builder.cast(choose(builder, self.form.tag(builder, pointer), &numbers), cast.ty())
    }

    fn real_pointer(&self, call: Instruction<'c>, index: u32, sources: &[Memory]) -> Value<'c> {
        let pointer = call.operand(index);
        self.cast_by_tag(Builder::before(call), pointer, sources, pointer.ty().in_space(GENERIC_STAND_IN))
    }

    /// Gives a pointer into one of `sources` the type `ty`, into which each of those can be cast.
    fn cast_by_tag(&self, builder: Builder<'c>, source: Value<'c>, sources: &[Memory], ty: Type<'c>) -> Value<'c> {
        let cast_from = |&memory| (memory, builder.cast(self.form.pointer_in(builder, source, memory), ty));
        let pointers: Vec<_> = sources.iter().map(cast_from).collect();
        let (last, _) = pointers[pointers.len() - 1];
        let pointer = match pointers[..] {
            [(_, only)] => only,
            _ => choose(builder, self.form.tag(builder, source), &pointers),
        };
        self.unless_null(builder, source, last, pointer)
    }

    /// `value`, which is for a pointer into `memory`, or else its own null or zero if `generic` is null.
    fn unless_null(&self, builder: Builder<'c>, generic: Value<'c>, memory: Memory, value: Value<'c>) -> Value<'c> {
        let zero = self.zero_like(value);
        // A global pointer already is null then.
        let is_global = memory == self.setting.memories.global() && value.ty().scalar_space().is_some();
        if self.set_of(generic).has(SpaceSet::NULL) && value != zero && !is_global {
            builder.select(self.form.is_null(builder, generic), zero, value)
        } else {
            value
        }
    }

    fn zero_like(&self, value: Value<'c>) -> Value<'c> {
        let memories = self.setting.memories;
        value.ty().scalar_space().map_or(value.ty().null(), |_| null_of(memories.generic, memories.homes, value.ty()))
    }

    fn answer(&self, call: Instruction<'c>, replies: &[(Memory, Reply)]) -> Value<'c> {
        let (builder, pointer) = (Builder::before(call), call.operand(0));
        let value_for = |&(memory, reply): &(Memory, Reply)| match reply {
            Reply::Pointer => (memory, builder.cast(self.form.pointer_in(builder, pointer, memory), call.ty())),
            Reply::Number(0) => (memory, self.zero_like(call.value())),
            Reply::Number(number) => (memory, call.ty().integer(number.into())),
        };
        let mut values: Vec<_> = replies.iter().map(value_for).collect();
        // Null has no tag, so it ends up with the last memory.
        values
            .last_mut()
            .into_iter()
            .for_each(|(memory, last)| *last = self.unless_null(builder, pointer, *memory, *last));
        choose(builder, self.form.tag(builder, pointer), &values)
    }
}

fn is_lifetime_marker(instruction: Instruction) -> bool {
    instruction.intrinsic_name().starts_with("llvm.lifetime.")
}
