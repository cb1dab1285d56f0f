//! Names values for messages.

use super::Mentions;
use crate::llvm::{Block, Function, Instruction, Module, Value};
use rustc_hash::FxHashMap;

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

/// How the IR spells arguments and instructions of `function`. To number one, LLVM would read the whole module.
pub fn spell_locals<'c>(module: &Module<'c>, function: Function<'c>, values: &[Value<'c>]) -> Vec<String> {
    let is_numbered = |value: &Value| value.has_name(b"") && !value.ty().is_void();
    let (numbered, named): (Vec<Value>, Vec<Value>) = values.iter().copied().partition(is_numbered);
    let mut numbers: FxHashMap<Value, usize> = numbered.into_iter().map(|value| (value, 0)).collect();
    let in_block = |block: Block<'c>| [block.label()].into_iter().chain(block.instructions().map(Instruction::value));
    if !numbers.is_empty() {
        for (number, value) in
            function.arguments().chain(function.blocks().flat_map(in_block)).filter(is_numbered).enumerate()
        {
            numbers.entry(value).and_modify(|own| *own = number);
        }
    }
    let mut names = module.spell(&named).into_iter();
    values
        .iter()
        .filter_map(|value| numbers.get(value).map(|number| format!("%{number}")).or_else(|| names.next()))
        .collect()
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
