//! Replaces an access through generic pointers by one for each combination of their spaces.

use super::form::{Form, choose, is_in};
use super::memories::{Memories, Memory};
use super::plan::Access;
use crate::llvm::{Arithmetic, Builder, Call, EdgeSplitter, Function, Instruction, Opcode, Type, Value};
use crate::rewrite::{SignatureChange, change_signature, copy_for_arm, redeclare, settle_memmove};
use crate::targets::Role;
use rustc_hash::FxHashMap;

/// The declarations that arms call. They get their names at the end, when the generic ones have left theirs.
#[derive(Default)]
pub struct Overloads<'c> {
    by_name: FxHashMap<(Vec<u8>, Type<'c>), Function<'c>>,
    pub unnamed: Vec<(Function<'c>, Vec<u8>)>,
}

pub struct Arms<'a, 'c> {
    pub memories: &'a Memories<'a, 'c>,
    pub form: &'a dyn Form<'c>,
    pub overloads: &'a mut Overloads<'c>,
    pub edges: EdgeSplitter<'c>,
}

impl<'c> Arms<'_, 'c> {
    /// Gives the result, if there is one. `keep_null` gives its last argument, or null if the generic pointer is.
    pub fn access(
        &mut self,
        user: Instruction<'c>,
        access: &Access,
        keep_null: impl Fn(Builder<'c>, Value<'c>, Memory, Value<'c>) -> Value<'c>,
    ) -> Option<Value<'c>> {
        let (builder, arms) = (Builder::before(user), access.arms());
        let tag_of = |(index, memories): &(u32, Vec<Memory>)| {
            (memories.len() > 1).then(|| self.form.tag(builder, user.operand(*index)))
        };
        let tags: Vec<_> = access.addresses.iter().map(tag_of).collect();
        // An arm comes after those that test for the other memories of a pointer, so the last memory needs no test.
        let condition = |arm: &Vec<Memory>| {
            let tested = arm
                .iter()
                .zip(&tags)
                .zip(&access.addresses)
                .filter(|((memory, _), (_, all))| all.last() != Some(memory));
            let tests = tested.filter_map(|((&memory, tag), _)| Some(is_in(builder, (*tag)?, memory)));
            tests.reduce(|all, test| builder.arithmetic(Arithmetic::And, all, test))
        };
        let conditions: Vec<Value> = arms.iter().filter_map(condition).collect();
        let ends = if conditions.is_empty() { vec![user] } else { self.edges.fork(user, &conditions) };

        let target = self.memories.generic.target;
        let (module, mut results) = (target.module(), Vec::new());
        for (position, (arm, &end)) in arms.iter().zip(&ends).enumerate() {
            let pointer = |(&(index, _), &memory): (&(u32, _), &Memory)| {
                let (builder, generic) = (Builder::before(end), user.operand(index));
                let pointer = self.form.pointer_in(builder, generic, memory);
                // PTX has no `cmpxchg` on the stack. If LLVM 19 sees that one goes there, it fails even where that never runs.
                let is_hidden =
                    user.opcode() == Opcode::AtomicCmpXchg && memory.role == Role::Private && target.writes_ptx();
                let pointer = if is_hidden { builder.freeze(pointer) } else { pointer };
                // A function may ask whether it was given null.
                (index, if access.names.is_empty() { pointer } else { keep_null(builder, generic, memory, pointer) })
            };
            let pointers = access.addresses.iter().zip(arm).map(pointer);
            let copy = copy_for_arm(user, end, &pointers.collect::<Vec<_>>());
            match (copy.as_call(), access.names.get(position)) {
                (Some(call), Some(name)) => self.call_overload(call, name, access.signature(call, arm)),
                (Some(call), None) => {
                    redeclare(module, call);
                    settle_memmove(module, call);
                }
                _ => {}
            }
            results.push(copy.value());
        }
        (!user.ty().is_void()).then(|| if conditions.is_empty() { results[0] } else { join(user, &ends, &results) })
    }

    /// Calls the same function or assembly with these pointers, which are in other spaces.
    pub fn call_with(&mut self, user: Instruction<'c>, pointers: &[(u32, Value<'c>)]) -> Option<Value<'c>> {
        let call = copy_for_arm(user, user, pointers).as_call()?;
        let types: Vec<Type> = [call.value()].into_iter().chain(call.arguments()).map(Value::ty).collect();
        let (signature, callee) = (call.signature().with_subtypes(&types), call.callee_slot().get());
        match callee.as_function() {
            Some(function) => self.call_overload(call, &function.name(), signature),
            None => {
                self.redirect(call, callee.rebuilt(callee.ty().pointing_to(signature), Some(signature), &[]), signature)
            }
        }
        (!user.ty().is_void()).then_some(call.value())
    }

    fn call_overload(&mut self, call: Call<'c>, name: &[u8], signature: Type<'c>) {
        let (target, Overloads { by_name, unnamed }) = (self.memories.generic.target, &mut *self.overloads);
        let overload = *by_name.entry((name.to_vec(), signature)).or_insert_with(|| {
            let known = target.module().global_named(name).and_then(|known| known.as_function());
            known.filter(|known| known.value_type() == signature).unwrap_or_else(|| {
                let new = call.callee().expect("the call names a declaration").declare_like();
                change_signature(target, new, signature);
                unnamed.push((new, name.to_vec()));
                new
            })
        });
        self.redirect(call, overload.value(), signature);
    }

    fn redirect(&self, call: Call<'c>, callee: Value<'c>, signature: Type<'c>) {
        let change = SignatureChange::to_spaces(self.memories.generic.target, call.signature(), signature);
        change.apply_to_call(call, change.attributes(call.attributes().list()));
        call.callee_slot().set(callee);
    }

    /// A gather or a scatter needs no branch: each memory gets one, with only its own lanes in the mask.
    pub fn lanes(&self, user: Instruction<'c>, addresses: u32, mask: u32, memories: &[Memory]) -> Option<Value<'c>> {
        let (builder, pointers, mut rest) = (Builder::before(user), user.operand(addresses), user.operand(mask));
        let (tag, none, mut results) = (self.form.tag(builder, pointers), rest.ty().null(), Vec::new());
        // The address in a lane that is switched off may be poison.
        let tag = builder.freeze(tag);
        for &memory in memories {
            let mut own = rest;
            if Some(&memory) != memories.last() {
                let is_here = is_in(builder, tag, memory);
                (own, rest) = (builder.select(is_here, rest, none), builder.select(is_here, none, rest));
            }
            let copy =
                copy_for_arm(user, user, &[(addresses, self.form.pointer_in(builder, pointers, memory)), (mask, own)]);
            redeclare(self.memories.generic.target.module(), copy.as_call()?);
            results.push((memory, copy.value()));
        }
        (!user.ty().is_void()).then(|| choose(builder, tag, &results))
    }
}

/// The result of whichever arm ran. SPIR-V's back end cannot compile a phi of what `cmpxchg` gives, so each field has one.
fn join<'c>(user: Instruction<'c>, ends: &[Instruction<'c>], results: &[Value<'c>]) -> Value<'c> {
    if !user.ty().is_struct() {
        return EdgeSplitter::join(ends, results);
    }
    (0..user.ty().subtypes().len() as u32).fold(user.ty().poison(), |whole, index| {
        let fields = ends.iter().zip(results).map(|(&end, &result)| Builder::before(end).part(result, index));
        Builder::before(user).with_part(whole, index, EdgeSplitter::join(ends, &fields.collect::<Vec<_>>()))
    })
}
