//! Names values for messages.

use super::Mentions;
use crate::llvm::{Module, Value};

/// Names a value for a message: `@table`, or `%p in @main`.
pub fn describe<'c>(module: &Module<'c>, value: Value<'c>) -> String {
    let spell = |value| module.spell(&[value]).concat();
    match (value.parent_function(), value.as_instruction()) {
        (Some(function), Some(instruction)) if instruction.ty().is_void() => {
            format!("`{}` in {}", instruction.text(), spell(function.value()))
        }
        (Some(function), _) => format!("{} in {}", spell(value), spell(function.value())),
        (None, _) => spell(value),
    }
}

/// Names something that has or uses a pointer in `space`, for a message.
pub fn first_user_of(module: &Module, space: u32) -> String {
    let mut mentions = Mentions::new(|seen| seen == space);
    let user = module.globals().find_map(|global| {
        let local = global.as_function().and_then(|function| mentions.first_in_function(function));
        local.or_else(|| mentions.in_global(global).then(|| global.value()))
    });
    user.map_or("metadata".into(), |user| describe(module, user))
}
