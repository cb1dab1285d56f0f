//! Goes forward from a pointer to see whether the program looks at its bits.

use crate::analysis::address_operands;
use crate::analysis::known_callee;
use crate::analysis::whole_accesses;
use crate::analysis::{Flow, TakenAddresses, behind_casts, direct_calls, flow_of};
use crate::graph::Reach;
use crate::llvm::{Function, Module, Opcode, Use, Value};

pub struct Exposure<'a, 'c> {
    module: &'a Module<'c>,
    /// Whether it counts if the pointer goes where this search cannot follow.
    minds_escapes: bool,
    answers: Reach<Use<'c>>,
    taken: TakenAddresses<'c>,
}

impl<'a, 'c> Exposure<'a, 'c> {
    pub fn new(module: &'a Module<'c>, minds_escapes: bool) -> Self {
        Self { module, minds_escapes, answers: Reach::default(), taken: TakenAddresses::with_used_lists() }
    }

    /// Whether the pointer in `slot`, or what comes of it, may be compared or made a number.
    pub fn shows_bits(&mut self, slot: Use<'c>) -> bool {
        let Self { module, minds_escapes, answers, taken } = self;
        answers.from(slot, |slot, next| {
            let user = slot.user();
            // Constants belong to the context, so other modules may use them too.
            let owner = user.parent_function().map(|function| *function).or(user.as_global());
            owner.is_none_or(|owner| module.holds(owner))
                && (matches!(user.operation(), Some(Opcode::ICmp | Opcode::PtrToInt)) && !user.is_constant()
                    || (follow(slot, next, taken).is_none() && *minds_escapes))
        })
    }
}

/// Lists the slots to which the user of `slot` hands the pointer. Gives `None` if it goes elsewhere too.
fn follow<'c>(slot: Use<'c>, next: &mut Vec<Use<'c>>, taken: &mut TakenAddresses<'c>) -> Option<()> {
    use Flow::*;
    let user = slot.user();
    if matches!(flow_of(user), BitCast | SpaceCast | Gep | Freeze | Merge(_) | Lanes | Forwarded | Adjusted) {
        next.extend(user.uses());
        return Some(());
    }
    let Some(instruction) = user.as_instruction() else {
        // A constant `ptrtoint` is made of the generic pointer.
        let is_harmless = user.operation() == Some(Opcode::PtrToInt) || !(user.is_global() || user.is_used());
        return is_harmless.then_some(());
    };
    if address_operands(instruction).iter().any(|&(index, _)| instruction.slot(index) == slot) {
        return Some(());
    }
    match (instruction.opcode(), instruction.as_call()) {
        // The one operand of an alloca stands for what is stored in it.
        (Opcode::Store, _) => {
            let alloca = behind_casts(instruction.operand(1));
            next.push(Some(alloca).filter(|alloca| alloca.operation() == Some(Opcode::Alloca))?.slot(0));
        }
        (Opcode::Alloca, _) => next.extend(whole_accesses(user)?.into_iter().flat_map(Value::uses)),
        (Opcode::Ret, _) => {
            let function = instruction.function();
            next.extend(direct_calls(function).flat_map(|call| call.uses()));
            return taken.sees_all_callers_of(function).then_some(());
        }
        (_, Some(call)) if !call.callee().is_some_and(is_memory_builtin) => {
            let mut parameters = known_callee(call)?.arguments();
            next.extend(parameters.find(|parameter| call.slot(parameter.argument_index() as u32) == slot)?.uses());
        }
        (_, Some(_)) => {}
        _ => return None,
    }
    Some(())
}

/// Those of OpenCL that only access what their pointers lead to.
fn is_memory_builtin(function: Function) -> bool {
    let name = function.name();
    let name = name.strip_prefix(b"_Z").unwrap_or_default();
    let name = &name[name.iter().take_while(|letter| letter.is_ascii_digit()).count()..];
    function.is_declaration()
        && ["vload", "vstore", "atom", "async_work_group", "prefetch"]
            .iter()
            .any(|start| name.starts_with(start.as_bytes()))
}
