//! `move-globals`.

use super::MoveOptions;
use super::selection::Selection;
use crate::rewrite::moves::Choice;
use crate::rewrite::moves::{apply_to_variables, variable_obstacle};
use crate::targets::Target;
use crate::{Error, Module};

pub fn run<'c>(
    module: &Module<'c>,
    options: &MoveOptions,
    selection: &mut Selection<'_, 'c>,
) -> Result<Vec<Choice<'c>>, Error> {
    let variables = module.variables().filter(|variable| !variable.is_reserved());
    let chosen = selection.choose(variables.map(|variable| variable.value()))?;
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
}
