//! The edits that keep the layout of memory, which `memory` has listed.

use crate::analysis::uses_through_casts;
use crate::llvm::{Builder, Call, Instruction, Module, Use, Value, ValueKind};
use crate::rewrite::claims::{Change, revise_metadata};
use crate::rewrite::moves::move_local;
use crate::rewrite::{TypeMap, redeclare};
use rustc_hash::FxHashSet;

/// The places where the form of a pointer shows.
#[derive(Default)]
pub struct HeldPointers<'c> {
    /// Operands and results that become generic.
    pub operands: Vec<Use<'c>>,
    pub results: Vec<Instruction<'c>>,
    /// Allocas and GEPs of a held type, variables and aliases.
    pub stored_types: Vec<Value<'c>>,
    /// Variables and plain slots, each with the alignment that it needs.
    pub alignments: Vec<(Value<'c>, u64)>,
    pub plain_slots: Vec<Value<'c>>,
    /// Calls of `llvm.ptrmask`, whose mask is for the generic address.
    pub masks: Vec<Call<'c>>,
    /// Assumptions that may speak of the old null.
    pub assumptions: Vec<Instruction<'c>>,
    /// The casts, GEPs and loads that give a pointer which loses bits. They need no edit, but `numbers` has to check them.
    pub shortened: Vec<Value<'c>>,
}

impl<'c> HeldPointers<'c> {
    /// Call it after the module was retyped.
    pub fn apply(self, module: &Module<'c>, types: &TypeMap<'_, 'c>) {
        // A pointer that goes from one such place straight to another never loses its bits.
        let direct: FxHashSet<Use> = self.operands.iter().copied().collect();
        for result in self.results {
            let generic = types.held(result.ty()).scalar_space().expect("a pointer is held");
            let narrow_uses = result.uses().filter(|slot| !direct.contains(slot)).collect();
            move_local(result.value(), generic, narrow_uses, result.builder_after());
        }
        for slot in self.operands {
            let (value, held) = (slot.get(), types.held(slot.get().ty()));
            let builder = Builder::before(slot.point_of_use());
            slot.set(if value.is_constant() { value.constant_pointer_cast(held) } else { builder.cast(value, held) });
        }
        self.masks.into_iter().for_each(|call| redeclare(module, call));
        for value in self.stored_types {
            let held = types.held(value.stored_type().expect("it was listed for that type"));
            if let Some(global) = value.as_global() {
                global.set_value_type(held);
                let initializer = global.operand_slots().into_iter().filter(|_| global.kind() == ValueKind::Variable);
                initializer.for_each(|slot| slot.set(slot.get().constant_pointer_cast(held)));
            }
            value.as_instruction().into_iter().for_each(|instruction| instruction.set_stored_type(held));
        }
        self.alignments.into_iter().for_each(|(object, bytes)| object.align_to(bytes));
        self.plain_slots.into_iter().for_each(|slot| refit_plain_slot(module, slot));
        Instruction::erase_all(&self.assumptions);
    }
}

fn refit_plain_slot<'c>(module: &Module<'c>, slot: Value<'c>) {
    let size = slot.stored_type().and_then(|ty| module.size_of(ty)).map_or(-1, i128::from);
    for user in uses_through_casts(slot).filter_map(|used| used.user().as_instruction()) {
        revise_metadata(user.value(), Change::SPACE | Change::NULL | Change::ONES);
        if user.as_call().is_some_and(|marker| marker.argument_count() == 2) {
            user.slot(0).set(user.operand(0).ty().integer(size));
        }
    }
}
