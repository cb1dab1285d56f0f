//! Turns constant expressions, and constant vectors of pointers, into instructions at the start of their function.

use super::Widths;
use crate::analysis::needs_constants;
use crate::graph::{Reach, post_order};
use crate::llvm::{Attachments, Batch, Function, Module, Shared, Use, Value, ValueKind, Wanted};
use crate::rewrite::expand;
use rustc_hash::FxHashMap;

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
            expanded.insert(constant, expand(constant, builder, &expanded, self.widths.converts(constant.ty())));
        }
        slots.into_iter().for_each(|slot| slot.set(expanded[&slot.get()]));
        true
    }
}

/// LLVM writes a scalable vector of equal numbers as an expression.
fn is_plain_splat(constant: Value) -> bool {
    constant.splat_value().is_some_and(|lane| lane.kind() == ValueKind::Data)
}
