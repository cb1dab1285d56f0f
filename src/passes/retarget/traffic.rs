//! The edits that keep the layout of memory, which `memory` has listed.

use crate::analysis::{Flow, flow_of};
use crate::graph::post_order;
use crate::llvm::{Builder, Call, Instruction, Module, Opcode, Use, Value, ValueKind};
use crate::passes::moves::move_local;
use crate::retype::{TypeMap, redeclare};
use rustc_hash::FxHashSet;

/// The places where the form of a pointer shows.
#[derive(Default)]
pub struct Traffic<'c> {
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

impl<'c> Traffic<'c> {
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
        user.set_attachment(module.context().metadata_kind("nonnull"), None);
        if user.as_call().is_some_and(|marker| marker.argument_count() == 2) {
            user.slot(0).set(user.operand(0).ty().integer(size));
        }
    }
}

/// The loads and stores of `slot`, if it is an alloca of one value that is only ever loaded and stored whole.
pub fn whole_accesses(slot: Value<'_>) -> Option<Vec<Value<'_>>> {
    let is_alloca = slot.operation() == Some(Opcode::Alloca) && slot.operand(0).as_integer() == Some(1);
    let ty = slot.stored_type().filter(|ty| is_alloca && !ty.is_aggregate())?;
    let mut accesses = Vec::new();
    for used in uses_through_casts(slot) {
        let user = used.user().as_instruction()?;
        match user.opcode() {
            Opcode::Load if user.ty() == ty => accesses.push(user.value()),
            Opcode::Store if user.slot(1) == used && user.operand(0).ty() == ty => accesses.push(user.value()),
            _ if user.intrinsic_name().starts_with("llvm.lifetime.") => {}
            _ => return None,
        }
    }
    Some(accesses)
}

fn uses_through_casts(pointer: Value<'_>) -> impl Iterator<Item = Use<'_>> {
    let is_cast = |user: &Value| matches!(flow_of(*user), Flow::BitCast | Flow::SpaceCast);
    let aliases = post_order([pointer], move |pointer: Value| pointer.uses().map(Use::user).filter(is_cast));
    aliases.into_iter().flat_map(Value::uses).filter(move |used| !is_cast(&used.user()))
}
