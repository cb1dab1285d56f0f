//! `move-globals`.

use super::{Chooser, MoveOptions, move_local};
use crate::llvm::{Instruction, Value, ValueKind};
use crate::retype::{redeclare, retype_behind_casts};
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
    options.prepare(module)?;
    let variables = module.variables().filter(|variable| !variable.is_reserved());
    let chosen = options.choose(variables.map(|variable| variable.value()), wanted)?;
    if module.pointer_layout(options.from).bits != module.pointer_layout(options.to).bits {
        let absolute_symbol = module.context().metadata_kind("absolute_symbol");
        if let Some(&variable) = chosen.iter().find(|variable| variable.has_attachment(absolute_symbol)) {
            return Err(options.refusal(module, variable, "its `!absolute_symbol` range has the old pointer width"));
        }
    }

    if let Some(&variable) = chosen.iter().find(|&&variable| is_deactivation_symbol(variable)) {
        return Err(options.refusal(module, variable, "a `ptrauth` constant must name it directly"));
    }

    let users = chosen.iter().flat_map(|&variable| variable.uses().map(move |slot| (slot.user(), variable)));
    let thread_locals: Vec<(Instruction, Value)> = users
        .filter_map(|(user, variable)| Some((user.as_instruction()?, variable)))
        .filter(|(call, _)| call.intrinsic_name() == "llvm.threadlocal.address")
        .collect();
    let changes: Vec<_> = chosen.iter().map(|&variable| (variable, variable.ty().in_space(options.to))).collect();
    retype_behind_casts(module, &changes);
    // This intrinsic must name its variable directly, so the cast goes after it.
    for (call, variable) in thread_locals {
        let after = call.builder_after();
        call.slot(0).set(variable);
        move_local(call.value(), options.to, call.uses().collect(), after);
        redeclare(module, call, variable.ty());
    }
    options.finish(module, !chosen.is_empty())
}

fn is_deactivation_symbol(variable: Value) -> bool {
    const POSITION: usize = 4;
    let mut signed = variable.constant_users().into_iter().filter(|user| user.kind() == ValueKind::SignedPointer);
    signed.any(|pointer| pointer.parts().nth(POSITION) == Some(variable))
}
