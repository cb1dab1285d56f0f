//! The option `copy` of `move-params`: the function works on a copy of the argument, which is on its own stack.

use crate::Error;
use crate::analysis::direct_calls;
use crate::graph::post_order;
use crate::llvm::{Attachment, Module, Opcode, Place, Type, Value};
use crate::rewrite::claims::{Change, revise, revise_metadata};
use crate::rewrite::moves::Choice;
use crate::targets::{Role, Target};
use std::cell::Cell;

pub struct StackCopy<'c> {
    parameter: Value<'c>,
    size: u32,
    alignment: u64,
    /// The alloca, once it is made.
    slot: Cell<Option<Value<'c>>>,
}

/// Leaves out the parameters that nothing uses.
pub fn plan<'c>(module: &Module<'c>, moved: &[Choice<'c>]) -> Result<Vec<StackCopy<'c>>, Error> {
    let target = Target::of(module);
    let plan_one = |choice: &Choice<'c>| {
        let (function, index) = (choice.value.function(), choice.value.argument_index());
        let (attributes, place) = (function.attributes(), Place::parameter(index));
        let of_type = attributes.passed_type(index).and_then(|ty| module.size_of(ty));
        let size = of_type.or(attributes.list().and_then(|list| list.dereferenceable_bytes(place)));
        let Some(size) = size.and_then(|size| size.try_into().ok()) else {
            return Err(choice.refusal(module, "a copy needs its size, from `dereferenceable`, `byval` or `byref`"));
        };
        if ["sret", "nest"].iter().any(|name| attributes.parameter_has(index, name)) {
            return Err(
                choice.refusal(module, "an `sret` or `nest` parameter stands for no value that could be copied")
            );
        }
        let from = choice.value.ty().space().expect("a pointer moves");
        if from != target.alloca_space() && target.role(from) != Role::Generic {
            return Err(choice.refusal(module, "a pointer in its old space cannot lead to a copy on the stack"));
        }
        if post_order([function.value_type().subtypes()[0]], Type::parts).iter().any(|ty| ty.scalar_space().is_some()) {
            return Err(choice.refusal(module, "its function gives a pointer, which might outlive a copy"));
        }
        if function.instructions().filter_map(|instruction| instruction.as_call()).any(|call| call.is_musttail()) {
            return Err(choice.refusal(module, "a copy would not outlive its function's `musttail` call"));
        }
        let alignment = attributes.list().and_then(|list| list.alignment(place)).unwrap_or(1);
        Ok(StackCopy { parameter: choice.value, size, alignment, slot: Cell::new(None) })
    };
    moved.iter().filter(|choice| choice.value.is_used()).map(plan_one).collect()
}

/// A copy is written, so a load that may read one is no longer of constant memory. Any function may get its address.
pub fn forget_constant_memory(module: &Module) {
    let (target, [invariant, tbaa]) =
        (Target::of(module), ["invariant.load", "tbaa"].map(|name| module.context().metadata_kind(name)));
    // The fourth or the fifth operand of a tag says that its memory is constant.
    let is_claim = |own: &Attachment| {
        own.kind == invariant
            || (own.kind == tbaa && own.node.operands().skip(3).any(|flag| flag.as_integer() == Some(1)))
    };
    let is_elsewhere = |address: Value| {
        address
            .ty()
            .scalar_space()
            .is_some_and(|space| matches!(target.role(space), Role::Global | Role::Constant | Role::Local))
    };
    for reader in module.instructions().filter(|own| own.has_attachments() && own.attachments().iter().any(is_claim)) {
        if reader.opcode() != Opcode::Load || !is_elsewhere(reader.operand(0)) {
            revise_metadata(reader.value(), Change::TWIN);
        }
    }
}

impl StackCopy<'_> {
    /// Call it before the parameter moves.
    pub fn divert_users(&self) {
        /// An access may count on more than the parameter states, and on no more than the largest vector needs.
        const UNSTATED_ALIGNMENT: u64 = 128;
        let (function, ty) = (self.parameter.function(), self.parameter.ty());
        let alignment = self.alignment.max(u64::from(self.size).next_power_of_two().min(UNSTATED_ALIGNMENT));
        let (bytes, space) =
            (ty.context().integer_type(8).array_of(self.size), Target::of(&function.module()).alloca_space());
        let slot = function.builder_for_allocas().alloca(bytes, space, alignment);
        slot.name_after(self.parameter, ".copy");
        self.parameter.replace_all_uses_with(function.entry_builder().cast(slot, ty));
        self.slot.set(Some(slot));
        // A `tail` call must not reach its caller's stack.
        function.instructions().filter_map(|instruction| instruction.as_call()).for_each(|call| call.drop_tail());
    }

    pub fn fill(&self) {
        let (function, slot) = (self.parameter.function(), self.slot.get().expect("its users have been diverted"));
        function.entry_builder().copy(slot, self.parameter, self.size.into(), self.alignment);
        // It now reads all of the argument, whatever it did before.
        let own = Place::parameter(self.parameter.argument_index());
        let is_value = function.attributes().passed_type(self.parameter.argument_index()).is_some();
        let of_own = if is_value { Change::USES } else { Change::COPY };
        let change = |place| of_own.only_if(place == own) | Change::SLOTS.only_if(place == Place::FUNCTION);
        revise(function.attributes(), change);
        direct_calls(function).for_each(|call| revise(call.attributes(), change));
    }
}
