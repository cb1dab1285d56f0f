//! Erases the code that the answer to a question about a space has ruled out.

use crate::analysis::{behind_casts, direct_calls, whole_accesses};
use crate::graph::post_order;
use crate::llvm::{Function, Instruction, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// One sweep over a function takes in one more phi or slot on the way from an answer to its branch.
const MOST_SWEEPS: usize = 8;

/// An answer may be returned through this many functions.
const MOST_RETURNS: usize = 4;

/// For the functions in which questions were answered. Says whether anything changed.
pub fn erase(mut functions: Vec<Function>) -> bool {
    let (mut changed, mut callees) = (false, Vec::new());
    for _ in 0..MOST_RETURNS {
        let mut seen = FxHashSet::default();
        for function in std::mem::take(&mut functions).into_iter().filter(|&function| seen.insert(function)) {
            callees.extend(callees_of(function).filter(|callee| callee.is_local()));
            changed |= (0..MOST_SWEEPS).take_while(|_| fold(function) | function.drop_dead_blocks()).count() > 0;
            if let Some(answer) = only_result(function).filter(|_| function.is_local()) {
                for call in direct_calls(function).filter(|call| call.is_used() && !call.is_musttail()) {
                    call.replace_all_uses_with(answer);
                    functions.push(call.function());
                    changed = true;
                }
            }
        }
    }
    // A function that has lost its last call would count as one that anybody may call. Callers come first.
    let local_callees = |function| callees_of(function).filter(|callee| callee.is_local()).collect::<Vec<_>>();
    let candidates = post_order(callees, local_callees).into_iter().rev();
    candidates.filter(|callee| !callee.is_used() && !callee.is_used_by_metadata()).for_each(Function::erase);
    changed
}

fn callees_of(function: Function<'_>) -> impl Iterator<Item = Function<'_>> {
    function.instructions().filter_map(|instruction| instruction.as_call()?.direct_callee())
}

/// The constant that all of `values` are.
fn only_constant<'c>(mut values: impl Iterator<Item = Value<'c>>) -> Option<Value<'c>> {
    let first = values.next().filter(|first| first.as_integer().is_some() || *first == first.ty().null())?;
    values.all(|other| other == first).then_some(first)
}

fn only_result(function: Function<'_>) -> Option<Value<'_>> {
    let exits = function.blocks().map(|block| block.terminator()).filter(|last| last.opcode() == Opcode::Ret);
    only_constant(exits.flat_map(|exit| exit.operands()))
}

/// Folds what can lie between an answer and a branch. Says whether there was any.
fn fold<'c>(function: Function<'c>) -> bool {
    use Opcode::*;
    let (mut folded, mut contents) = (Vec::new(), FxHashMap::default());
    let content_of = |slot: Value<'c>| {
        let accesses: Vec<Instruction> = whole_accesses(slot)?.into_iter().filter_map(Value::as_instruction).collect();
        let mut stored = accesses.iter().filter(|access| access.opcode() == Store).map(|store| store.operand(0));
        let first = stored.next().filter(|first| first.is_constant())?;
        (stored.all(|other| other == first) && !accesses.iter().any(|access| access.is_volatile())).then_some(first)
    };
    for instruction in function.instructions().filter(|instruction| instruction.is_used()) {
        let heir = match instruction.opcode() {
            ICmp | And | Or | Xor | ZExt | Trunc | Select | Phi | Freeze
                if instruction.operands().any(Value::is_constant) =>
            {
                instruction.simplified()
            }
            Load => {
                let slot = behind_casts(instruction.operand(0));
                *contents.entry(slot).or_insert_with(|| content_of(slot))
            }
            _ => None,
        };
        if let Some(heir) = heir {
            instruction.replace_all_uses_with(heir);
            folded.push(instruction);
        }
    }
    Instruction::erase_all(&folded);
    !folded.is_empty()
}
