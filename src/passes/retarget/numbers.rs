//! Refuses a number that travels in a pointer and would not come back as it was.
//!
//! On AMDGPU a local pointer keeps 32 bits of a number, and turning it into one again adds where local memory starts. That
//! is right for an address and wrong for anything else. So a pointer that is made from a number is accepted if the number
//! was such an address, or if the program only accesses memory through the pointer.

use super::refusal;
use super::route::Route;
use super::traffic::whole_accesses;
use crate::Error;
use crate::analysis::{Flow, TakenAddresses, behind_casts, direct_calls, flow_of, generic::address_operands};
use crate::graph::Reach;
use crate::llvm::{Call, Function, Instruction, Module, Opcode, Use, Value, ValueKind};

/// The most that a mask or a tag may change about an address.
const LOW_BITS: i64 = 1 << 16;

/// `pointers` are made from numbers, in a space whose pointers lose bits.
pub fn check<'c>(module: &Module<'c>, route: &Route<'_, 'c>, pointers: &[Value<'c>]) -> Result<(), Error> {
    let (mut numbers, mut exposed, mut taken) = (Reach::default(), Reach::default(), TakenAddresses::with_used_lists());
    for &pointer in pointers {
        let mut is_shared = |function: Function<'c>| !function.is_local() || taken.include(function);
        let is_address = pointer.operation() == Some(Opcode::IntToPtr)
            && !numbers
                .from(pointer.operand(0), |number, inputs| !comes_from_address(route, number, inputs, &mut is_shared));
        if is_address {
            continue;
        }
        // Memory and numbers hold the generic pointer, so its own `ptrtoint` still sees all the bits.
        let is_held = route.is_held(pointer.ty());
        let sees_all_bits = |slot: &Use| is_held && slot.user().operation() == Some(Opcode::PtrToInt);
        for slot in pointer.uses().filter(|slot| is_in(module, slot.user()) && !sees_all_bits(slot)) {
            let mut inspect =
                |slot: Use<'c>, next: &mut Vec<Use<'c>>| !only_hands_on(module, slot, next, &mut is_shared);
            if exposed.from(slot, &mut inspect) {
                let reason = "carries a number in a pointer that would lose some of its bits. Pass it as an integer, or in a \
                    global or generic pointer";
                return Err(refusal(module, if pointer.is_constant() { slot.user() } else { pointer }, reason));
            }
        }
    }
    Ok(())
}

/// Whether `load` may read what was stored as a number, as from a union.
pub fn reads_a_number(load: Instruction) -> bool {
    /// Such a store mostly stands right before the load, and so is one of the latest users.
    const MOST_USERS: usize = 64;
    let address = behind_casts(load.operand(0));
    let stores_number = |slot: Use| {
        let store = slot.user();
        store.operation() == Some(Opcode::Store)
            && store.operand(0).ty().scalar_bits().is_some()
            && !is_zero(store.operand(0))
    };
    let is_punned = address.stored_type().is_some_and(|ty| !ty.is_function() && ty != load.ty());
    is_punned && address.operation() == Some(Opcode::Alloca) && address.uses().take(MOST_USERS).any(stores_number)
}

fn is_zero(number: Value) -> bool {
    number.as_signed_integer() == Some(0) || number.kind() == ValueKind::Null
}

/// Constants belong to the context, so other modules may use them too.
fn is_in<'c>(module: &Module<'c>, user: Value<'c>) -> bool {
    user.parent_function().map(|function| *function).or(user.as_global()).is_none_or(|global| module.holds(global))
}

/// Whether `number` is an address or null if its `inputs`, which this lists, are.
fn comes_from_address<'c>(
    route: &Route,
    number: Value<'c>,
    inputs: &mut Vec<Value<'c>>,
    is_shared: &mut dyn FnMut(Function<'c>) -> bool,
) -> bool {
    let low_bits = || number.operand(1).as_signed_integer();
    match (number.operation(), flow_of(number)) {
        _ if is_zero(number) => {}
        (Some(Opcode::PtrToInt), _) => {
            let pointer = number.operand(0);
            let bits = pointer.ty().scalar_space().map(|space| route.old.pointer_layout(space).bits);
            return number.ty().scalar_bits() >= bits;
        }
        (Some(Opcode::Add), _) => inputs.push(number.operand(u32::from(is_plainly_address(number.operand(1))))),
        (Some(Opcode::Sub), _) if !is_plainly_address(number.operand(1)) => inputs.push(number.operand(0)),
        (Some(Opcode::And), _) if low_bits().is_some_and(|mask| (-LOW_BITS..0).contains(&mask)) => {
            inputs.push(number.operand(0))
        }
        (Some(Opcode::Or), _) if low_bits().is_some_and(|tag| (0..LOW_BITS).contains(&tag)) => {
            inputs.push(number.operand(0))
        }
        (_, Flow::Merge(operands)) => inputs.extend(operands.map(|index| number.operand(index))),
        (_, Flow::Freeze) => inputs.push(number.operand(0)),
        (Some(Opcode::Load), _) => {
            let Some(accesses) = accesses_of_slot(number.operand(0)) else { return false };
            let stores = accesses.into_iter().filter(|access| access.operation() == Some(Opcode::Store));
            inputs.extend(stores.map(|store| store.operand(0)));
        }
        _ if number.kind() == ValueKind::Argument => {
            let Some(function) = number.parent_function().filter(|&function| !is_shared(function)) else {
                return false;
            };
            inputs.extend(direct_calls(function).map(|call| call.operand(number.argument_index() as u32)));
        }
        _ => {
            let Some(callee) = number.as_call().and_then(known_callee) else { return false };
            let exits = callee.blocks().map(|block| block.terminator()).filter(|last| last.opcode() == Opcode::Ret);
            inputs.extend(exits.map(|exit| exit.operand(0)));
        }
    }
    // Null with an offset is a number too.
    let has_offset = matches!(number.operation(), Some(Opcode::Add | Opcode::Sub | Opcode::Or));
    !(has_offset && inputs.last().copied().is_some_and(is_zero))
}

fn is_plainly_address(number: Value) -> bool {
    number.operation() == Some(Opcode::PtrToInt)
}

/// Whether the user of `slot` does no more than access memory there, or hand the pointer to the slots that this lists.
fn only_hands_on<'c>(
    module: &Module<'c>,
    slot: Use<'c>,
    next: &mut Vec<Use<'c>>,
    is_shared: &mut dyn FnMut(Function<'c>) -> bool,
) -> bool {
    let user = slot.user();
    let mut follow = |value: Value<'c>| next.extend(value.uses().filter(|slot| is_in(module, slot.user())));
    if matches!(
        flow_of(user),
        Flow::BitCast | Flow::SpaceCast | Flow::Gep | Flow::Freeze | Flow::Merge(_) | Flow::Lanes
    ) {
        follow(user);
        return true;
    }
    let Some(instruction) = user.as_instruction() else { return !user.is_global() && !user.is_used() };
    if address_operands(instruction).iter().any(|&(index, _)| instruction.slot(index) == slot) {
        return true;
    }
    match (instruction.opcode(), instruction.as_call()) {
        (Opcode::Store, _) => {
            let Some(accesses) = accesses_of_slot(instruction.operand(1)) else { return false };
            accesses.into_iter().for_each(follow);
        }
        (Opcode::Ret, _) if !is_shared(instruction.block().function()) => {
            direct_calls(instruction.block().function()).for_each(|call| follow(call.value()));
        }
        (_, Some(call)) if matches!(flow_of(user), Flow::Forwarded | Flow::Adjusted) => follow(call.value()),
        (_, Some(call)) => match known_callee(call) {
            Some(callee) => {
                let Some(parameter) = callee.arguments().find(|one| call.slot(one.argument_index() as u32) == slot)
                else {
                    return false;
                };
                follow(parameter);
            }
            None => return call.callee().is_some_and(is_memory_builtin),
        },
        _ => return false,
    }
    true
}

/// Those of OpenCL that only access what their pointers lead to.
fn is_memory_builtin(function: Function) -> bool {
    let name = function.name();
    let name = name.strip_prefix(b"_Z").unwrap_or_default();
    let name = &name[name.iter().take_while(|letter| letter.is_ascii_digit()).count()..];
    ["vload", "vstore", "atom", "async_work_group", "prefetch"].iter().any(|start| name.starts_with(start.as_bytes()))
}

fn known_callee(call: Call<'_>) -> Option<Function<'_>> {
    call.direct_callee().filter(|callee| !callee.is_declaration() && !callee.is_interposable())
}

/// The loads and stores of the stack slot at `address`, if nothing else reaches it.
fn accesses_of_slot(address: Value<'_>) -> Option<Vec<Value<'_>>> {
    whole_accesses(behind_casts(address))
}
