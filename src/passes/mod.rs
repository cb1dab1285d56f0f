//! The passes, each of which checks all that can fail before it changes anything.

pub mod base_pointers;
mod data_layout;
mod exclusions;
mod kept_code;
mod link_lists;
mod mangled_names;
pub mod moves;
pub mod narrow;
pub mod propagate;
pub mod ptrs_to_ints;
pub mod remove;
pub mod remove_ni;
pub mod retarget;
pub mod verify_ints;

use crate::llvm::{Function, MAX_SPACE, Module, Value, host};
use crate::retype::Mentions;
use crate::{Error, ErrorKind};

/// Fails if this build cannot work with the LLVM in the process.
pub fn check_llvm() -> Result<(), Error> {
    host::Library::presumed().check().map_err(|problem| Error::new(ErrorKind::WrongLlvm, problem))
}

/// What comes before any look at a module.
pub fn prepare(module: &Module) -> Result<(), Error> {
    check_llvm()?;
    module.materialize().map_err(|problem| Error::new(ErrorKind::Llvm, format!("cannot load the module: {problem}")))
}

/// The frame of every pass that may change a module.
fn run_pass<T>(module: &Module, pass: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    prepare(module)?;
    verified(module, None, pass)
}

/// In a debug build, panics if `pass` makes a valid module, or its one function, invalid.
fn verified<'c, T>(module: &Module<'c>, function: Option<Function<'c>>, pass: impl FnOnce() -> T) -> T {
    let was_valid = cfg!(debug_assertions) && module.verify(function).is_ok();
    let outcome = pass();
    if was_valid && let Err(complaints) = module.verify(function) {
        panic!("a pass gave invalid IR: {complaints}");
    }
    outcome
}

fn check_space(space: u32) -> Result<(), Error> {
    if space > MAX_SPACE {
        return Err(Error::invalid(format!("cannot use space {space}: LLVM's largest address space is {MAX_SPACE}")));
    }
    Ok(())
}

fn definitions<'c>(module: &Module<'c>) -> impl Iterator<Item = Function<'c>> + use<'c> {
    module.functions().filter(|function| !function.is_declaration())
}

/// Names a value for a message: `@table`, or `%p in @main`.
fn describe<'c>(module: &Module<'c>, value: Value<'c>) -> String {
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
fn first_user_of(module: &Module, space: u32) -> String {
    let mut mentions = Mentions::new(|seen| seen == space);
    let user = module.globals().find_map(|global| {
        let local = global.as_function().and_then(|function| mentions.first_in_function(function));
        local.or_else(|| mentions.in_global(global).then(|| global.value()))
    });
    user.map_or("metadata".into(), |user| describe(module, user))
}
