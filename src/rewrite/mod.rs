//! The edits that several passes share. Nothing here decides what to change.
//!
//! | To | Use |
//! |---|---|
//! | send every pointer through a map of spaces | [`retype`], after its [`Checks`] |
//! | give chosen values another space, behind a cast | [`moves`] |
//! | change the type of chosen globals | [`retype_behind_casts`] |
//! | change the types of chosen parameters and results | [`SignatureChange`] |
//! | add, split or replace parameters | [`ParameterList`] |
//! | keep attributes and metadata true | [`claims`] |
//!
//! The other files keep what depends on those edits true: names, debug info and the data layout.

mod aliases;
mod called_kernels;
pub(in crate::edit) mod claims;
pub(in crate::edit) mod data_layout;
mod debug_spaces;
mod direct_calls;
pub(in crate::edit) mod exclusions;
mod expansion;
mod forks;
pub(in crate::edit) mod gep;
mod intrinsics;
mod kept_code;
pub(in crate::edit) mod link_lists;
mod mangled_names;
mod metal;
pub(in crate::edit) mod moves;
mod null_guard;
mod parameters;
mod retype;
mod signatures;
mod space_questions;

pub(in crate::edit) use {
    aliases::{DirectCalls, with_direct_calls},
    called_kernels::{copy_called_kernels, copying_obstacle, separate_called_kernels},
    debug_spaces::renumber_debug_spaces,
    direct_calls::{must_hide_callee, settle_if_direct},
    expansion::expand,
    forks::{copy_for_arm, gather_allocas},
    intrinsics::{Overload, declare, redeclare, settle_memmove},
    kept_code::KeptCode,
    mangled_names::{Renaming, mangled_functions},
    metal::restate_metal_spaces,
    null_guard::{guard_null, guard_null_for_observers},
    parameters::{ParameterList, Source, retype_addresses},
    retype::*,
    signatures::{SignatureChange, allow_casts, change_of_space, change_signature, forget_changed_variants},
    space_questions::{answer_on_device, questions_for_device},
};
