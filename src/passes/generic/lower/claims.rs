//! Keeps true what attributes and metadata say of the pointers that lowering changes.

use super::memories::Memories;
use super::plan::{Plan, Setting, Step};
use crate::llvm::{Attributes, Instruction, Opcode, Type, Value};
use crate::rewrite::{POINTER_METADATA, SignatureChange};

/// These are about one pointer value, or name the spaces that it is not in.
const DROPPED_METADATA: [&str; 2] = ["invariant.group", "noalias.addrspace"];

/// For the copy of an access that serves one space.
pub fn fit_arm(copy: Instruction) {
    DROPPED_METADATA.iter().for_each(|name| copy.set_attachment(copy.ty().context().metadata_kind(name), None));
}

/// Once an intrinsic no longer hides a pointer, accesses on both sides of it would seem to be in one group.
pub fn forget_invariant_groups(setting: Setting, plans: &[Plan]) {
    let module = setting.memories.generic.target.module();
    if plans.iter().flat_map(|plan| &plan.steps).any(|(_, step)| matches!(step, Step::Forward)) {
        let kind = module.context().metadata_kind("invariant.group");
        module.instructions().for_each(|instruction| instruction.set_attachment(kind, None));
    }
}

pub fn drop_claims_on_pointers<'c>(setting: Setting<'_, 'c>, users: &[Instruction<'c>]) {
    let kinds = POINTER_METADATA.map(|name| setting.memories.generic.target.module().context().metadata_kind(name));
    for user in users.iter().filter(|user| user.has_attachments()) {
        let moved = if user.opcode() == Opcode::Store { user.operand(0).ty() } else { user.ty() };
        if setting.memories.is_generic(moved) {
            kinds.iter().for_each(|&kind| user.set_attachment(kind, None));
        }
    }
}

/// Drops the attributes that are only true of pointers.
pub fn drop_claims<'c>(
    memories: &Memories<'_, 'c>,
    attributes: Attributes<'c>,
    signature: Type<'c>,
    arguments: impl Iterator<Item = Value<'c>>,
) {
    let new_type = |ty| memories.is_generic(ty).then(|| memories.integer_for(ty));
    let (result, arguments): (_, Vec<_>) =
        (new_type(signature.subtypes()[0]), arguments.map(|argument| new_type(argument.ty())).collect());
    if result.is_some() || arguments.iter().any(Option::is_some) {
        attributes.set_list(SignatureChange::to_integers(signature, result, arguments).attributes(attributes.list()));
        attributes.as_function().into_iter().for_each(|function| function.drop_attachment("callback"));
    }
}
