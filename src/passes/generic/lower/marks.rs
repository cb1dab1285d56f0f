//! Keeps a second run from giving an address a second tag.
//!
//! A lowered function may have pointers in the generic space: those that belong there, as NVPTX's stack does, and those
//! that a later pass has put there. Its numbers already count on what they are, so it bears a mark.

use crate::Error;
use crate::analysis::{Mentions, describe};
use crate::llvm::Function;
use crate::targets::Generic;
use crate::targets::tags::LOWERED_MARK as MARK;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    NotLowered,
    /// Some functions are lowered, and none of those has a generic pointer.
    PartlyLowered,
    Lowered,
}

/// The value is the architecture that the function was lowered for.
pub fn mark(generic: Generic) {
    let architecture = String::from_utf8_lossy(generic.target.architecture());
    generic.target.module().definitions().for_each(|function| function.set_string_attribute(MARK, &architecture));
}

pub fn progress(generic: Generic) -> Result<Progress, Error> {
    let (module, mut mentions) = (generic.target.module(), Mentions::new(|space| space == generic.space));
    let marked: Vec<Function> = module.definitions().filter(|function| function.has_string_attribute(MARK)).collect();
    let Some(pointer) = marked.iter().find_map(|&function| mentions.first_in_function(function)) else {
        return Ok(if marked.is_empty() { Progress::NotLowered } else { Progress::PartlyLowered });
    };
    let is_for_here =
        |function: &Function| function.string_attribute(MARK).is_none_or(|own| own == generic.target.architecture());
    let keeps_the_space = generic.holds_stack() || generic.target.code_space() == generic.space;
    if keeps_the_space && marked.len() == module.definitions().count() && marked.iter().all(is_for_here) {
        return Ok(Progress::Lowered);
    }
    Err(Error::refused(format!(
        "cannot lower a module of which a part is lowered already, and has a pointer in the generic space: {}. Lower it \
         once, after linking and `retarget`, or leave that pointer to `narrow-addrspaces`",
        describe(module, pointer)
    )))
}
