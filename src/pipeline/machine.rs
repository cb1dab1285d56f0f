//! Gives LLVM's own passes the target machine of the module.

use crate::llvm::TargetMachine;
use crate::{Error, Module};

/// LLVM's passes that crash without a target machine. A test finds any that are missing.
const NEED_ONE: &[&str] = &[
    "codegenprepare",
];

/// This one finds the flat address space through the target machine alone.
const IDLE_WITHOUT_ONE: &str = "infer-address-spaces";

/// The machine for `llvm_passes`, if there are any and this LLVM has the module's back end.
pub fn for_passes(module: &Module, llvm_passes: &[&str]) -> Result<Option<TargetMachine>, Error> {
    if llvm_passes.is_empty() {
        return Ok(None);
    }
    if let Some(machine) = TargetMachine::for_triple(module.triple()) {
        return Ok(Some(machine));
    }
    let cause = match String::from_utf8_lossy(module.triple()) {
        triple if triple.is_empty() => "the module has no `target triple`".into(),
        triple => format!("this LLVM has no back end registered for '{triple}'"),
    };
    if let Some(pass) = llvm_passes.iter().find(|pass| NEED_ONE.contains(pass)) {
        return Err(Error::invalid(format!("{pass} needs a target machine, and {cause}")));
    }
    if llvm_passes.contains(&IDLE_WITHOUT_ONE) {
        eprintln!("warning: {IDLE_WITHOUT_ONE} does nothing without a target machine, and {cause}");
    }
    Ok(None)
}
