//! Moves global variables.

use super::{Choice, move_local};
use crate::Module;
use crate::llvm::{Call, Global, Value, ValueKind};
use crate::rewrite::{redeclare, retype_behind_casts};
use crate::targets::{Role, Target};

pub fn apply_to_variables<'c>(module: &Module<'c>, chosen: &[Choice<'c>]) {
    let lookups: Vec<(Call, Choice)> = chosen
        .iter()
        .flat_map(|&variable| thread_local_lookups(variable.value).map(move |call| (call, variable)))
        .collect();
    let changes: Vec<_> = chosen.iter().map(|variable| (variable.value, variable.new_type())).collect();
    retype_behind_casts(module, &changes);
    // This intrinsic must name its variable directly, so the cast goes after it.
    for (call, variable) in lookups {
        call.slot(0).set(variable.value);
        move_local(call.value(), variable.to, call.uses().collect(), call.builder_after());
        redeclare(module, call);
    }
}

/// Why a variable cannot go behind a cast between two spaces of `target`, if it cannot.
pub fn variable_obstacle<'c>(target: Target, variable: Global<'c>, from: u32, to: u32) -> Option<&'static str> {
    let bits = |space| target.pointer_layout(space).bits;
    let is_absolute = || variable.has_attachment(variable.ty().context().metadata_kind("absolute_symbol"));
    let is_copied_alias = |user: Value| {
        user.kind() == ValueKind::IndirectSymbol && user.as_global().is_some_and(Global::is_available_externally)
    };
    let has_other_null = |space| target.role(space) != Role::Unknown && target.zero_may_be_object(space);
    if bits(from) != bits(to) && is_absolute() {
        Some("its `!absolute_symbol` range has the old pointer width")
    } else if is_deactivation_symbol(variable.value()) {
        Some("a `ptrauth` constant must name it directly")
    } else if variable.uses().any(|slot| is_copied_alias(slot.user())) {
        Some("an `available_externally` alias must name it directly")
    } else if thread_local_lookups(variable.value()).any(Call::is_musttail) {
        Some("no cast may follow the `musttail` call that gives its address")
    } else if variable.is_extern_weak() && (has_other_null(from) || has_other_null(to)) {
        Some("it is `extern_weak`, and a cast between the two spaces does not keep null")
    } else {
        None
    }
}

fn thread_local_lookups(variable: Value<'_>) -> impl Iterator<Item = Call<'_>> {
    let users = variable.uses().filter_map(|slot| Some((slot, slot.user().as_call()?)));
    users
        .filter(|&(slot, call)| call.intrinsic_name() == "llvm.threadlocal.address" && call.slot(0) == slot)
        .map(|(_, call)| call)
}

fn is_deactivation_symbol(variable: Value) -> bool {
    const POSITION: usize = 4;
    let mut signed = variable.constant_users().into_iter().filter(|user| user.kind() == ValueKind::SignedPointer);
    signed.any(|pointer| pointer.parts().nth(POSITION) == Some(variable))
}
