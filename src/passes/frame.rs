//! What every pass does before and after its work.

use crate::llvm::{Function, MAX_SPACE, Module, host};
use crate::{Error, ErrorKind};

/// Fails if this build cannot work with the LLVM in the process.
#[inline(always)]
pub fn check_llvm() -> Result<(), Error> {
    host::Library::presumed().check().map_err(|problem| Error::new(ErrorKind::WrongLlvm, problem))
}

/// What comes before any look at a module.
#[inline(always)]
pub fn prepare(module: &Module) -> Result<(), Error> {
    check_llvm()?;
    if module.is_lazy() { load(module) } else { Ok(()) }
}

#[cold]
fn load(module: &Module) -> Result<(), Error> {
    module.materialize().map_err(|problem| Error::new(ErrorKind::Llvm, format!("cannot load the module: {problem}")))
}

/// The frame of every pass that may change a module.
#[inline(always)]
pub fn run_pass<T>(module: &Module, pass: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    prepare(module)?;
    verified(module, None, pass)
}

/// In a debug build, panics if `pass` makes a valid module, or its one function, invalid.
pub fn verified<'c, T>(module: &Module<'c>, function: Option<Function<'c>>, pass: impl FnOnce() -> T) -> T {
    let was_valid = cfg!(debug_assertions) && module.verify(function).is_ok();
    let outcome = pass();
    if was_valid && let Err(complaints) = module.verify(function) {
        panic!("a pass gave invalid IR: {complaints}");
    }
    outcome
}

pub fn check_space(space: u32) -> Result<(), Error> {
    if space > MAX_SPACE {
        return Err(Error::invalid(format!("cannot use space {space}: LLVM's largest address space is {MAX_SPACE}")));
    }
    Ok(())
}
