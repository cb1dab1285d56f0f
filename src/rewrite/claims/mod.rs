//! Keeps attributes and metadata true. A pass says what kind of [`Change`] it makes, and `table` what outlasts that.

mod change;
mod table;

pub use change::Change;

use crate::llvm::{AttributeList, AttributeSet, Attributes, Context, Module, Place, Value, fixed_metadata_name};
use once_cell::sync::Lazy;
use rustc_hash::FxHashMap;

/// The rows of a table, by name.
struct Index {
    exact: FxHashMap<&'static [u8], Change>,
    by_prefix: Vec<(&'static str, Change)>,
}

impl Index {
    fn new(rows: Vec<table::Row>) -> Self {
        let all = || rows.iter().flat_map(|&(outlasted, names)| names.split(' ').map(move |name| (name, outlasted)));
        Self {
            exact: all().map(|(name, outlasted)| (name.as_bytes(), outlasted)).collect(),
            by_prefix: all().filter_map(|(name, outlasted)| Some((name.strip_suffix('*')?, outlasted))).collect(),
        }
    }

    fn outlasted_by(&self, name: &[u8]) -> Option<Change> {
        let by_prefix = || self.by_prefix.iter().find(|(prefix, _)| name.starts_with(prefix.as_bytes()));
        self.exact.get(name).copied().or_else(|| Some(by_prefix()?.1))
    }
}

static ATTRIBUTES: Lazy<Index> = Lazy::new(|| Index::new(table::attributes()));
static METADATA: Lazy<Index> = Lazy::new(|| Index::new(table::metadata()));

/// The kinds that only a later LLVM defines. That one may yet read this module.
static LATER_METADATA: Lazy<Vec<(&str, Change)>> = Lazy::new(|| {
    let is_later = |name: &&str| !(0..).map_while(fixed_metadata_name).any(|fixed| fixed == name.as_bytes());
    let named = |(outlasted, names): table::Row| names.split(' ').filter(is_later).map(move |name| (name, outlasted));
    table::metadata().into_iter().flat_map(named).collect()
});

/// What is still true of `set`.
pub fn surviving<'c>(context: Context<'c>, mut set: AttributeSet<'c>, change: Change) -> AttributeSet<'c> {
    if change == Change::NONE || set.is_empty() {
        return set;
    }
    if change.covers(Change::HIDDEN_RESULT) {
        set = set.with_result_captures_anywhere(context);
    }
    if change.covers(Change::SLOTS) {
        set = set.with_argument_access(context);
    }
    if change.covers(Change::INTEGER_ARGUMENTS) {
        set = set.with_argument_effects_anywhere(context);
    }
    set.filtered(context, |name, is_string| ATTRIBUTES.outlasted_by(name).map_or(is_string, |row| row.covers(change)))
}

/// What is still true of the attributes of a function or a call.
pub fn surviving_list<'c>(
    context: Context<'c>,
    old: Option<AttributeList<'c>>,
    change_at: impl Fn(Place, AttributeSet<'c>) -> Change,
) -> Option<AttributeList<'c>> {
    let (mut sets, mut has_changed) = (old?.sets(), false);
    for (position, set) in sets.iter_mut().enumerate().filter(|(_, set)| !set.is_empty()) {
        let new = surviving(context, *set, change_at(Place::at(position), *set));
        has_changed |= std::mem::replace(set, new) != new;
    }
    if has_changed { AttributeList::from_sets(context, &sets) } else { old }
}

/// Drops from an instruction or a function the metadata that may have turned false.
pub fn revise_metadata(holder: Value, change: Change) {
    let instruction = holder.as_instruction();
    if change == Change::NONE || instruction.is_some_and(|instruction| !instruction.has_attachments()) {
        return;
    }
    let context = holder.ty().context();
    let stays = |kind: u32| match fixed_metadata_name(kind) {
        Some(name) => METADATA.outlasted_by(name).is_some_and(|row| row.covers(change)),
        None if change.covers(Change::TWIN) => false,
        None => LATER_METADATA.iter().all(|(name, row)| row.covers(change) || context.metadata_kind(name) != kind),
    };
    let mut attachments = holder.attachments();
    let dropped: Vec<_> = attachments.extract_if(.., |attachment| !stays(attachment.kind)).collect();
    match (instruction, holder.as_global()) {
        (Some(instruction), _) => dropped.iter().for_each(|old| instruction.set_attachment(old.kind, None)),
        (_, Some(global)) if !dropped.is_empty() => global.set_attachments(&attachments),
        _ => {}
    }
}

/// Revises the attributes and the metadata of a function or a call.
pub fn revise(holder: Attributes, change_at: impl Fn(Place) -> Change) {
    holder.set_list(surviving_list(holder.ty().context(), holder.list(), |place, _| change_at(place)));
    let of_result = change_at(Place::RESULT).only_if(holder.as_call().is_some());
    revise_metadata(holder.value(), change_at(Place::FUNCTION) | of_result);
}

/// For a change to a function or a call as a whole.
pub fn revise_whole(holder: Attributes, change: Change) {
    revise(holder, |place| change.only_if(place == Place::FUNCTION));
}

/// For a change that any function may lead to. Intrinsics lead to none.
pub fn revise_everywhere(module: &Module, change: Change) {
    for function in module.functions().filter(|function| !function.is_reserved()) {
        revise_whole(function.attributes(), change);
        let calls = function.instructions().filter_map(|instruction| instruction.as_call());
        calls.filter(|call| call.intrinsic().is_none()).for_each(|call| revise_whole(call.attributes(), change));
    }
}
