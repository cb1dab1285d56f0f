//! Says what lowering changes about the pointers of which attributes and metadata speak.

use super::memories::Memories;
use super::plan::{Plan, Setting, Step};
use crate::analysis::{Flow, behind_casts, flow_of};
use crate::llvm::{Attributes, Instruction, Metadata, Opcode, Place, Type, Value};
use crate::rewrite::SignatureChange;
use crate::rewrite::claims::{Change, revise, revise_metadata};

/// Once an intrinsic no longer hides a pointer, accesses on both sides of it would seem to be in one group.
pub fn forget_invariant_groups(setting: Setting, plans: &[Plan]) {
    let module = setting.memories.generic.target.module();
    if plans.iter().flat_map(|plan| &plan.steps).any(|(_, step)| matches!(step, Step::Forward)) {
        let accesses = module.instructions().filter(|user| matches!(user.opcode(), Opcode::Load | Opcode::Store));
        accesses.for_each(|access| revise_metadata(access.value(), Change::ADDRESS));
    }
}

pub fn drop_claims_on_pointers<'c>(setting: Setting<'_, 'c>, users: &[Instruction<'c>]) {
    for user in users {
        let moved = if user.opcode() == Opcode::Store { user.operand(0).ty() } else { user.ty() };
        if !setting.memories.is_generic(moved) {
            continue;
        }
        revise_metadata(user.value(), Change::INTEGER);
        // Each twin gets a copy of such a call, and one that is not selected may be null or poison.
        let is_copied = setting.is_logical && matches!(flow_of(user.value()), Flow::Forwarded | Flow::Adjusted);
        if let Some(call) = user.as_call().filter(|_| is_copied) {
            revise(call.attributes(), |place| Change::TWIN.only_if(place != Place::FUNCTION));
        }
    }
}

/// These have to hold a pointer: a symbol, or null where that is gone. Says whether any changed.
pub fn keep_links_to_symbols(memories: &Memories) -> bool {
    let (module, mut any_changed) = (memories.generic.target.module(), false);
    let kinds = ["associated", "implicit.ref"].map(|name| module.context().metadata_kind(name));
    for holder in module.globals() {
        let (mut attachments, mut has_changed) = (holder.attachments(), false);
        for link in attachments.iter_mut().filter(|link| kinds.contains(&link.kind)) {
            let named = link.node.operands().next().and_then(Metadata::wrapped_value);
            if let Some(old) = named.filter(|old| memories.is_generic(old.ty())) {
                let new = Some(behind_casts(old)).filter(|symbol| symbol.is_global()).unwrap_or(holder.ty().null());
                (link.node, has_changed) = (module.context().tuple(&[new.as_metadata()]), true);
            }
        }
        if has_changed {
            holder.set_attachments(&attachments);
            any_changed = true;
        }
    }
    any_changed
}

/// For a function or a call whose generic pointers are about to be integers.
pub fn drop_claims<'c>(
    memories: &Memories<'_, 'c>,
    attributes: Attributes<'c>,
    signature: Type<'c>,
    arguments: impl Iterator<Item = Value<'c>>,
) {
    let (new_type, result) = (|ty| memories.is_generic(ty).then(|| memories.integer_for(ty)), signature.subtypes()[0]);
    let change =
        SignatureChange::to_integers(signature, new_type(result), arguments.map(|each| new_type(each.ty())).collect());
    attributes.set_list(change.attributes(attributes.list()));
    change.revise_metadata_of(attributes);
    if result.is_aggregate() {
        revise(attributes, |place| Change::HIDDEN_RESULT.only_if(place.parameter_index().is_some()));
    }
}
