//! Finds the functions in which address 0 has to stay usable once their pointers are in space 0.

use crate::analysis::Mentions;
use crate::analysis::{Flow, address_operands, direct_calls, flow_of, trail};
use crate::graph::post_order;
use crate::llvm::{Function, Global, Instruction, Module, Opcode, Value};
use crate::rewrite::SpaceMap;
use rustc_hash::FxHashSet;

/// Those that have a pointer in one of `with_zero`, which are in ascending order, or that may get a cast of one.
#[cold]
pub fn users_of_address_zero<'c>(module: &Module<'c>, spaces: &SpaceMap, with_zero: &[u32]) -> Vec<Function<'c>> {
    let has_zero = |space| with_zero.binary_search(&space).is_ok();
    let mut users = functions_using(module, has_zero);

    // A cast to another space that goes to 0 vanishes, and leaves address 0 as it is.
    let may_be_zero = |&cast: &Value<'c>| {
        let object = || trail(cast.operand(0), Flow::only_offsets).last();
        flow_of(cast) == Flow::SpaceCast
            && cast.operand(0).ty().scalar_space().is_some_and(has_zero)
            && cast.ty().scalar_space().is_some_and(|space| spaces.get(space) == 0 && !has_zero(space))
            && !object().is_some_and(|object| object.is_global() || object.operation() == Some(Opcode::Alloca))
    };
    let instructions = || users.iter().flat_map(|function| function.instructions()).map(Instruction::value);
    let initializers = module.variables().flat_map(Global::operand_slots).map(|slot| slot.get());
    let operands = instructions().flat_map(Value::operands).filter(|operand| operand.is_constant());
    let constants = post_order(operands.chain(initializers), Value::parts);
    let casts: Vec<Value> = instructions().chain(constants).filter(may_be_zero).collect();
    match receivers(module, casts) {
        Some(receivers) => users.extend(receivers),
        None => users = functions_using(module, |space| spaces.get(space) == 0),
    }
    users
}

fn functions_using<'c>(module: &Module<'c>, is_wanted: impl Fn(u32) -> bool) -> Vec<Function<'c>> {
    let mut mentions = Mentions::new(is_wanted);
    module.definitions().filter(|&function| mentions.first_in_function(function).is_some()).collect()
}

/// The functions that `pointers` are passed or returned to. Gives `None` if any function might get one.
fn receivers<'c>(module: &Module<'c>, mut pending: Vec<Value<'c>>) -> Option<Vec<Function<'c>>> {
    let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
    while let Some(pointer) = pending.pop() {
        if !seen.insert(pointer) {
            continue;
        }
        // A function stands for its result.
        if let Some(function) = pointer.as_function() {
            pending.extend(direct_calls(function).map(|call| call.value()));
            continue;
        }
        found.extend(pointer.parent_function());
        for slot in pointer.uses() {
            let user = slot.user();
            let owner = user.parent_function().map(|function| *function).or(user.as_global());
            let Some(instruction) = user.as_instruction().filter(|_| owner.is_some_and(|owner| module.holds(owner)))
            else {
                match owner {
                    Some(owner) if module.holds(owner) => return None,
                    Some(_) => {}
                    None => pending.push(user),
                }
                continue;
            };
            let callee = instruction.as_call().map(|call| call.direct_callee());
            match (instruction.opcode(), callee) {
                _ if address_operands(instruction).iter().any(|&(index, _)| instruction.slot(index) == slot) => {}
                (Opcode::ICmp | Opcode::PtrToInt, _) => {}
                (Opcode::Ret, _) => pending.push(instruction.function().value()),
                (_, Some(Some(callee))) if !callee.is_reserved() => {
                    let takes_it = |parameter: &Value| instruction.slot(parameter.argument_index() as u32) == slot;
                    pending.extend(callee.arguments().filter(takes_it).filter(|_| !callee.is_declaration()));
                }
                (Opcode::Store | Opcode::AtomicRMW | Opcode::AtomicCmpXchg, _) | (_, Some(None)) => return None,
                _ => pending.push(user),
            }
        }
    }
    Some(found)
}
