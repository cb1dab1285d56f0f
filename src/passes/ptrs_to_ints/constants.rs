//! Turns constant expressions, and constant vectors of pointers, into instructions at the start of their function.

use super::Widths;
use crate::graph::{Reach, post_order};
use crate::llvm::{Attachments, Batch, Builder, Function, Instruction, Module, Shared, Use, Value, ValueKind, Wanted};
use rustc_hash::FxHashMap;

/// The intrinsics, by the start of their name, that read a constant argument while the program is compiled.
const READERS_OF_CONSTANTS: [&str; 8] = [
    "llvm.coro.",
    "llvm.eh.",
    "llvm.gcroot",
    "llvm.icall.branch.funnel",
    "llvm.init.trampoline",
    "llvm.instrprof.",
    "llvm.localrecover",
    "llvm.objc.clang.arc.",
];

/// Whether the constants among an instruction's operands must stay constants.
pub fn needs_constants(user: Instruction) -> bool {
    let is_asm = user.as_call().is_some_and(|call| call.callee_slot().get().kind() == ValueKind::InlineAsm);
    let is_reader = |name: &str| !name.is_empty() && READERS_OF_CONSTANTS.iter().any(|start| name.starts_with(start));
    user.is_pad() || is_asm || is_reader(user.intrinsic_name())
}

pub struct Expander<'a, 'c> {
    widths: &'a Widths<'a, 'c>,
    expandable: Reach<Value<'c>>,
}

impl<'a, 'c> Expander<'a, 'c> {
    pub fn new(widths: &'a Widths<'a, 'c>) -> Self {
        Self { widths, expandable: Reach::default() }
    }

    fn must_expand(&mut self, constant: Value<'c>) -> bool {
        self.expandable.from(constant, |built, parts| match built.kind() {
            ValueKind::Aggregate | ValueKind::Expression if !is_plain_splat(built) => {
                parts.extend(built.parts());
                built.kind() == ValueKind::Expression || self.widths.converts(built.ty())
            }
            _ => false,
        })
    }

    /// Says whether there was anything to expand.
    pub fn expand_in(&mut self, module: &Module<'c>, function: Function<'c>) -> bool {
        let mut slots: Vec<Use> = Vec::new();
        Batch::of_bodies(&[Shared::new(function)], Wanted::all_types(Attachments::Ignored), |batch| {
            let operands = batch.holdings().operands.iter().map(|field| field.get(module));
            slots.extend(operands.filter(|&(_, constant)| self.must_expand(constant)).map(|(slot, _)| slot));
        });
        slots.retain(|slot| !slot.user().as_instruction().is_some_and(needs_constants));
        if slots.is_empty() {
            return false;
        }

        let (builder, mut expanded) = (function.entry_builder(), FxHashMap::default());
        let expandable_parts =
            |constant: Value<'c>| constant.parts().filter(|&part| self.expandable.known(part) == Some(true));
        for constant in post_order(slots.iter().map(|slot| slot.get()), expandable_parts) {
            expanded.insert(constant, self.expand(constant, builder, &expanded));
        }
        slots.into_iter().for_each(|slot| slot.set(expanded[&slot.get()]));
        true
    }

    fn expand(
        &self,
        constant: Value<'c>,
        builder: Builder<'c>,
        expanded: &FxHashMap<Value<'c>, Value<'c>>,
    ) -> Value<'c> {
        let new = |part: Value<'c>| expanded.get(&part).copied().unwrap_or(part);
        if constant.kind() == ValueKind::Expression {
            let instruction = builder.expression(constant);
            instruction.slots().for_each(|slot| slot.set(new(slot.get())));
            return instruction;
        }
        let is_inserted = |part: &Value<'c>| expanded.contains_key(part) || self.widths.converts(constant.ty());
        let rest: Vec<Value> =
            constant.parts().map(|part| if is_inserted(&part) { part.ty().poison() } else { part }).collect();
        let inserted = (0..).zip(constant.parts()).filter(|(_, part)| is_inserted(part));
        inserted.fold(constant.rebuilt(constant.ty(), None, &rest), |whole, (index, part)| {
            builder.with_part(whole, index, new(part))
        })
    }
}

/// LLVM writes a scalable vector of equal numbers as an expression.
fn is_plain_splat(constant: Value) -> bool {
    constant.splat_value().is_some_and(|lane| lane.kind() == ValueKind::Data)
}
