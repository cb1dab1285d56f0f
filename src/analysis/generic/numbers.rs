//! Finds the generic pointers that are made from an address in one other space.

use super::origin::Nullness;
use super::{Origin, Solution};
use crate::analysis::numbers::{Address, Content, Distance, Rule, follow_numbers};
use crate::analysis::{Flow, Source, flow_of};
use crate::llvm::{Opcode, Value};
use crate::targets::{Generic, Role};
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
    let (generic, numbers) = (solution.facts.generic, wanted.iter().map(|pointer| pointer.operand(0)).collect());
    let contents = follow_numbers(solution.facts.module, numbers, |number| rule_of_address(generic, &exposed, number));
    let address_in = |pointer: Value<'c>| match contents[&pointer.operand(0)] {
        Content::Address(address) if stays_in_its_space(generic, address) => {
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

fn stays_in_its_space(generic: Generic, Address { space, offset, .. }: Address) -> bool {
    match offset.distance {
        Distance::Within(Source::Nothing) => true,
        Distance::Within(source) if source == Source::Space(space) => true,
        // Any other memory, such as the constant one, may be a view of a larger one, in which that distance leads out.
        Distance::Within(_) => {
            matches!(generic.target.role(space), Role::Global | Role::Local | Role::Private | Role::Generic)
        }
        Distance::Anywhere => false,
    }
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
