//! Makes the calls of an alias name its function, as those of a C++ constructor often do not.

use super::must_hide_callee;
use crate::llvm::{Call, Function, Global, Module, Type};
use crate::{Error, Report};

/// An alias whose calls have gone to its function.
struct Bypassed<'c> {
    alias: Global<'c>,
    function: Function<'c>,
    signature: Type<'c>,
    calls: Vec<Call<'c>>,
    /// Whether nothing needs it any more. It then leads nowhere, so that the function's address is not taken.
    is_detached: bool,
}

/// The module is not valid until this is kept or undone.
pub struct DirectCalls<'c>(Vec<Bypassed<'c>>);

impl<'c> DirectCalls<'c> {
    /// In a whole program, no other module needs an alias.
    pub fn make(module: &Module<'c>, is_whole_program: bool) -> Self {
        Self(module.aliases().filter_map(|alias| bypass(module, alias, is_whole_program)).collect())
    }

    /// Says whether anything changed.
    pub fn keep(self) -> bool {
        let changed = self.0.iter().any(|own| own.is_detached || !own.calls.is_empty());
        for Bypassed { alias, function, signature, .. } in self.0.into_iter().filter(|own| own.is_detached) {
            match alias.is_local() || function.value_type() != signature {
                true => alias.erase_alias(),
                false => alias.slot(0).set(function.value()),
            }
        }
        changed
    }

    fn undo(self) {
        for Bypassed { alias, function, calls, .. } in self.0 {
            alias.slot(0).set(function.value());
            calls.into_iter().for_each(|call| call.callee_slot().set(alias.value()));
        }
    }
}

/// Runs a pass with such calls direct. They stay so only if it changes the module.
pub fn with_direct_calls(
    module: &Module,
    is_whole_program: bool,
    pass: impl FnOnce() -> Result<Report, Error>,
) -> Result<Report, Error> {
    let calls = DirectCalls::make(module, is_whole_program);
    let outcome = pass();
    match &outcome {
        Ok(report) if report.changed => _ = calls.keep(),
        _ => calls.undo(),
    }
    outcome
}

/// An alias stands for the body in this module, and a function's own name for whichever one the linker picks.
fn bypass<'c>(module: &Module<'c>, alias: Global<'c>, is_whole_program: bool) -> Option<Bypassed<'c>> {
    let function = alias.operand(0).as_function().filter(|own| !own.is_interposable() && !alias.is_interposable())?;
    let signature = function.value_type();
    let fits = |call: &Call<'c>| {
        call.signature() == signature
            && call.calling_convention() == function.calling_convention()
            && (call.has_location() || !function.has_debug_info())
            && !must_hide_callee(module, *call, function)
    };
    let calls = alias.uses().filter_map(|slot| slot.user().as_call().filter(|call| call.callee_slot() == slot));
    let calls: Vec<Call> = calls.filter(fits).collect();
    calls.iter().for_each(|call| call.callee_slot().set(function.value()));
    let is_detached = (alias.is_local() || is_whole_program) && !alias.is_used() && !alias.is_used_by_metadata();
    if is_detached {
        alias.slot(0).set(alias.ty().poison());
    }
    Some(Bypassed { alias, function, signature, calls, is_detached })
}
