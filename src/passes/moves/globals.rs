//! `move-globals`.

use super::{Choice, Chooser, MoveOptions, move_local};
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
    move_chosen_globals(module, options, &mut |variable| options.destination_if(wanted(ValueRef::new(variable))))
}

/// [`move_globals`], where `new_space` gives each variable a space of its own, or `None` to leave it.
///
/// # Errors
///
/// If the result would not be valid. The module is then untouched.
pub fn move_globals_to(
    module: &mut Module,
    options: &MoveOptions,
    mut new_space: impl FnMut(ValueRef<'_>) -> Option<u32>,
) -> Result<bool, Error> {
    move_chosen_globals(module, options, &mut |variable| Ok(new_space(ValueRef::new(variable))))
}

pub fn move_chosen_globals<'c>(
    module: &Module<'c>,
    options: &MoveOptions,
    new_space: Chooser<'_, 'c>,
) -> Result<bool, Error> {
    options.run(module, || {
        let variables = module.variables().filter(|variable| !variable.is_reserved());
        let chosen = options.choose(module, variables.map(|variable| variable.value()), new_space)?;
        for &variable in &chosen {
            if let Some(reason) = variable
                .value
                .as_global()
                .and_then(|global| variable_obstacle(Target::of(module), global, options.from, variable.to))
            {
                return Err(variable.refusal(module, reason));
            }
        }
        apply_to_variables(module, &chosen);
        Ok(chosen)
    })
}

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
