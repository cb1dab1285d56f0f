//! The options of each pass, as a pipeline spells them.

use super::entries::{Entries, in_entry, number, space, space_range};
use crate::{
    AddressTaken, BasePointerOptions, MoveOptions, NarrowOptions, PtrsToIntsOptions, RemoveOptions, RetargetOptions,
};
use std::collections::BTreeMap;

pub fn removal(entries: &mut Entries) -> Result<RemoveOptions, String> {
    let options = RemoveOptions::default()
        .force(entries.flag("force"))
        .keep_null_valid(entries.flag("keep-null-valid"))
        .skip_metadata(entries.flag("skip-metadata"))
        .keep_code(entries.flag("keep-code"))
        .mangled_names(entries.flag("mangled-names"));
    Ok(options.max_threads(entries.value("threads", |text| number(text, u32::MAX))?.unwrap_or(0) as usize))
}

pub fn base_pointers(entries: &mut Entries) -> Result<BasePointerOptions, String> {
    let mut options = if entries.flag("julia") { BasePointerOptions::julia() } else { BasePointerOptions::default() };
    let spaces = entries.values("spaces", space_range)?;
    if !spaces.is_empty() {
        options = options.spaces(spaces);
    }
    if entries.flag("through-casts") {
        options = options.through_casts(true);
    }
    Ok(options.global_bases(entries.flag("global-bases")))
}

pub fn narrowing(entries: &mut Entries) -> Result<NarrowOptions, String> {
    let mut options = NarrowOptions::default().builtins(entries.flag("builtins")).complete(entries.flag("complete"));
    if let Some(generic) = entries.value("generic", space)? {
        options = options.generic(generic);
    }
    match (entries.flag("no-clone"), entries.value("clone-limit", |text| number(text, u32::MAX))?) {
        (true, Some(1..)) => Err("`no-clone` and `clone-limit` disagree".into()),
        (true, _) => Ok(options.clone_limit(0)),
        (false, Some(limit)) => Ok(options.clone_limit(limit)),
        (false, None) => Ok(options),
    }
}

pub fn retargeting(entries: &mut Entries) -> Result<RetargetOptions, String> {
    /// No target has as many spaces.
    const MOST_SPACES: usize = 4096;
    let (triple, layout) =
        (entries.value("triple", |text| Ok(text.to_owned()))?, entries.value("layout", |text| Ok(text.to_owned()))?);
    let [keep_names, keep_signatures, static_locals] =
        ["keep-names", "keep-signatures", "static-locals"].map(|name| entries.flag(name));
    let map = RangeMap::take(entries)?;
    let triple = triple.ok_or_else(|| entries.missing("it needs the new target, as in <triple=amdgcn-amd-amdhsa>"))?;
    if map.sources().nth(MOST_SPACES).is_some() {
        return Err(format!("the map lists more than {MOST_SPACES} spaces"));
    }
    let options = RetargetOptions::to(triple).keep_names(keep_names).keep_signatures(keep_signatures);
    let options = layout.into_iter().fold(options.static_locals(static_locals), RetargetOptions::layout);
    Ok(map.sources().fold(options, |options, from| options.map_space(from, map.get(from))))
}

pub fn integers(entries: &mut Entries) -> PtrsToIntsOptions {
    PtrsToIntsOptions::default().keep_external(entries.flag("keep-external"))
}

/// Comes after the pass's other options, so that those are not taken for a misspelt `to`.
pub fn route(entries: &mut Entries) -> Result<MoveOptions, String> {
    let (to, from) = (entries.value("to", space)?, entries.value("from", space)?);
    let to = to.ok_or_else(|| entries.missing("it needs the new address space, as in <to=1>"))?;
    Ok(MoveOptions::to(to).from(from.unwrap_or(0)))
}

pub fn address_taken(entries: &mut Entries) -> Result<AddressTaken, String> {
    let read = |word: &str| match word {
        "wrap" => Ok(AddressTaken::Wrap),
        "move" => Ok(AddressTaken::Move),
        "skip" => Ok(AddressTaken::Skip),
        "refuse" => Ok(AddressTaken::Refuse),
        _ => Err("write wrap, move, skip or refuse".into()),
    };
    Ok(entries.value("address-taken", read)?.unwrap_or_default())
}

/// The last space and the target of each range, by its first space.
pub struct RangeMap(BTreeMap<u32, (u32, u32)>);

impl RangeMap {
    pub fn take(entries: &mut Entries) -> Result<Self, String> {
        let mut map = Self(BTreeMap::new());
        for entry in entries.take("FROM=TO, FIRST-LAST=TO".into(), |entry| !entry.starts_with(char::is_alphabetic)) {
            map.add(entry).map_err(|problem| in_entry(entry, &problem))?;
        }
        Ok(map)
    }

    fn add(&mut self, entry: &str) -> Result<(), String> {
        let (sources, target) = entry.split_once('=').ok_or("it lacks `=TO`")?;
        let ((first, last), target) = (space_range(sources)?.into_inner(), space(target)?);
        if let Some((&start, _)) = self.0.range(..=last).next_back().filter(|(_, (end, _))| *end >= first) {
            return Err(format!("space {} is mapped twice", start.max(first)));
        }
        self.0.insert(first, (last, target));
        Ok(())
    }

    pub fn sources(&self) -> impl Iterator<Item = u32> {
        self.0.iter().flat_map(|(&first, &(last, _))| first..=last)
    }

    pub fn get(&self, space: u32) -> u32 {
        let range = self.0.range(..=space).next_back().filter(|(_, (last, _))| *last >= space);
        range.map_or(space, |(_, &(_, target))| target)
    }
}
