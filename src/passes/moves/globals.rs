//! `move-globals`.

use super::{Chooser, MoveOptions, move_local};
use crate::llvm::{Call, Global, Value, ValueKind};
use crate::retype::{redeclare, retype_behind_casts};
use crate::target::{Role, Target};
use crate::{Error, Module, ValueRef};

/// Moves the global variables that `wanted` picks, and says whether there were any.
///
/// `wanted` sees each variable in the old space, apart from the `llvm.*` ones, before anything changes.
///
/// # Errors
///
/// If the result would not be valid. The module is then untouched.
pub fn move_globals(
    module: &mut Module,
    options: &MoveOptions,
    mut wanted: impl FnMut(ValueRef<'_>) -> bool,
) -> Result<bool, Error> {
    move_chosen_globals(module, options, &mut |variable| Ok(wanted(ValueRef::new(variable))))
}

pub fn move_chosen_globals<'c>(
    module: &Module<'c>,
    options: &MoveOptions,
    wanted: Chooser<'_, 'c>,
) -> Result<bool, Error> {
    options.run(module, || {
        let variables = module.variables().filter(|variable| !variable.is_reserved());
        let chosen = options.choose(module, variables.map(|variable| variable.value()), wanted)?;
        for &variable in &chosen {
            if let Some(reason) = variable.as_global().and_then(|global| obstacle(module, global, options)) {
                return Err(options.refusal(module, variable, reason));
            }
        }

        let lookups: Vec<(Call, Value)> = chosen
            .iter()
            .flat_map(|&variable| thread_local_lookups(variable).map(move |call| (call, variable)))
            .collect();
        let changes: Vec<_> = chosen.iter().map(|&variable| (variable, variable.ty().in_space(options.to))).collect();
        retype_behind_casts(module, &changes);
        // This intrinsic must name its variable directly, so the cast goes after it.
        for (call, variable) in lookups {
            call.slot(0).set(variable);
            move_local(call.value(), options.to, call.uses().collect(), call.builder_after());
            redeclare(module, call, |from, to| Target::of(module).cast_keeps_null(from, to));
        }
        Ok(!chosen.is_empty())
    })
}

fn obstacle<'c>(module: &Module<'c>, variable: Global<'c>, options: &MoveOptions) -> Option<&'static str> {
    let (target, bits) = (Target::of(module), |space| module.pointer_layout(space).bits);
    let is_absolute = || variable.has_attachment(module.context().metadata_kind("absolute_symbol"));
    let is_copied_alias = |user: Value| {
        user.kind() == ValueKind::IndirectSymbol && user.as_global().is_some_and(Global::is_available_externally)
    };
    let has_other_null = |space| target.role(space) != Role::Unknown && target.zero_may_be_object(space);
    if bits(options.from) != bits(options.to) && is_absolute() {
        Some("its `!absolute_symbol` range has the old pointer width")
    } else if is_deactivation_symbol(variable.value()) {
        Some("a `ptrauth` constant must name it directly")
    } else if variable.uses().any(|slot| is_copied_alias(slot.user())) {
        Some("an `available_externally` alias must name it directly")
    } else if thread_local_lookups(variable.value()).any(Call::is_musttail) {
        Some("no cast may follow the `musttail` call that gives its address")
    } else if variable.is_extern_weak() && (has_other_null(options.from) || has_other_null(options.to)) {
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
