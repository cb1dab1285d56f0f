//! `move-globals`.

use super::{Chooser, MoveOptions};
use crate::rewrite::moves::{apply_to_variables, variable_obstacle};
use crate::target::Target;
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
