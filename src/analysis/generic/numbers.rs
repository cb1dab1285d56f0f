//! Finds the generic pointers that are made from an address in one other space.

use super::origin::Nullness;
use super::webs::stays_in_its_space;
use super::{Origin, Solution};
use crate::analysis::numbers::{Address, Content, Rule, follow_numbers};
use crate::analysis::{Flow, Source, flow_of};
use crate::llvm::{Instruction, Opcode, Value};
use crate::targets::Generic;
use rustc_hash::FxHashMap;

/// The attachment of an `inttoptr` that a run which made copies has left. The copies could tell a second run more.
pub const NOT_FOLLOWED: &str = "narrowed.number";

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
                (Opcode::IntToPtr, _) if graph.first_nodes.contains_key(&user.value()) => {
                    wanted.extend(is_unsettled(solution.facts.generic, user).then_some(user.value()));
                }
                _ => {}
            }
        }
    }
    let (generic, numbers) = (solution.facts.generic, wanted.iter().map(|pointer| pointer.operand(0)).collect());
    let own_rule = |number| rule_of_address(generic, &exposed, number).or_else(|| rule_of_load(solution, number));
    let contents = follow_numbers(solution.facts.module, numbers, own_rule);
    let address_in = |pointer: Value<'c>| match contents[&pointer.operand(0)] {
        Content::Address(address) if stays_in_its_space(generic, address.space, address.offset.distance) => {
            let null = match address {
                Address { may_be_number: true, .. } => Nullness::Offset,
                Address { may_be_null: true, .. } => Nullness::Exact,
                _ => Nullness::Never,
            };
            Some((pointer, Origin { source: Source::Space(address.space), null, is_object: false }))
        }
        _ => None,
    };
    wanted.into_iter().filter_map(address_in).collect()
}

/// Whether an `inttoptr` is still to be followed. One that is only cast to its space is the work of an earlier run.
pub fn is_unsettled(generic: Generic, cast: Instruction) -> bool {
    generic.narrows_from_numbers
        && !cast.uses().all(|slot| flow_of(slot.user()) == Flow::SpaceCast)
        && !cast.has_attachment(cast.ty().context().metadata_kind(NOT_FOLLOWED))
}

/// For an integer that is loaded from a pointer's field.
fn rule_of_load<'c>(solution: &Solution<'_, 'c>, number: Value<'c>) -> Option<Rule<'c>> {
    let memory = &solution.facts.memory;
    let class = memory.accesses.get(&number.as_instruction().filter(|_| number.ty().scalar_bits().is_some())?)?[0]?;
    let origin = Some(solution.origin_of_class(class)).filter(|_| memory.classes[class as usize].is_declared)?;
    let Source::Space(space) = origin.source else { return None };
    let (may_be_null, may_be_number) = (origin.may_be_null(), origin.may_be_number());
    let address = Address { may_be_null, may_be_number, ..Address::in_space(space) };
    solution.facts.generic.has_same_number(space).then_some(Rule::Fixed(Content::Address(address)))
}

/// For a `ptrtoint` that gives all of a generic address. `exposed` has the origin of its operand, over all contexts.
fn rule_of_address<'c>(
    generic: Generic<'_, 'c>,
    exposed: &FxHashMap<Value<'c>, Origin>,
    number: Value<'c>,
) -> Option<Rule<'c>> {
    let bits = generic.target.pointer_layout(generic.space).bits;
    let is_whole = number.operation() == Some(Opcode::PtrToInt) && number.ty().scalar_bits() == Some(bits);
    let pointer = is_whole.then(|| number.operand(0))?;
    let origin = match pointer.ty().space()? {
        space if space != generic.space => generic.has_same_number(space).then(|| Origin::of_space(space))?,
        _ if pointer.is_constant() => Origin::of_constant(pointer, generic).ok()?,
        _ if pointer.operation() == Some(Opcode::IntToPtr) && pointer.operand(0).ty() == number.ty() => {
            return Some(Rule::AnyOf(vec![pointer.operand(0)]));
        }
        _ => *exposed.get(&number)?,
    };
    let (may_be_null, may_be_number) = (origin.may_be_null(), origin.may_be_number());
    match origin.source {
        Source::Space(space) if space != generic.space => {
            Some(Rule::AddressOf(pointer, Address { may_be_null, may_be_number, ..Address::in_space(space) }))
        }
        Source::Nothing if !may_be_number => Some(Rule::Fixed(Content::Zero)),
        _ => None,
    }
}
