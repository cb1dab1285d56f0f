//! Reads the `<a;b=1>` that follows the name of a pass.

use crate::RemoveOptions;
use crate::llvm::MAX_SPACE;
use std::collections::BTreeMap;

/// The entries between the angle brackets that no option has taken yet.
pub struct Entries<'a> {
    left: Vec<&'a str>,
    /// The options that were asked for, to suggest in a message.
    known: Vec<String>,
}

impl<'a> Entries<'a> {
    pub fn split(bracketed: &'a str) -> Result<Self, String> {
        let inside = match bracketed.strip_prefix('<') {
            Some(rest) => rest.strip_suffix('>').ok_or_else(|| format!("'{bracketed}' does not end in '>'"))?,
            None => "",
        };
        Ok(Self {
            left: inside.split(';').map(str::trim).filter(|entry| !entry.is_empty()).collect(),
            known: Vec::new(),
        })
    }

    fn take(&mut self, form: String, wanted: impl Fn(&str) -> bool) -> Vec<&'a str> {
        self.known.push(form);
        self.left.extract_if(.., |entry| wanted(entry)).collect()
    }

    pub fn flag(&mut self, name: &str) -> bool {
        !self.take(name.into(), |entry| entry == name).is_empty()
    }

    /// Reads the value of `key=value`, which may be given once.
    pub fn value<T>(&mut self, key: &str, read: fn(&str) -> Result<T, String>) -> Result<Option<T>, String> {
        let value_in = |entry: &'_ str| -> Option<String> {
            entry.split_once('=').filter(|(name, _)| name.trim_end() == key).map(|(_, value)| value.trim_start().into())
        };
        match self.take(format!("{key}=..."), |entry| value_in(entry).is_some())[..] {
            [] => Ok(None),
            [entry] => {
                value_in(entry).map(|value| read(&value).map_err(|problem| in_entry(entry, &problem))).transpose()
            }
            [_, again, ..] => Err(in_entry(again, &format!("`{key}` is given twice"))),
        }
    }

    pub fn finish(self) -> Result<(), String> {
        match self.left.first() {
            None => Ok(()),
            Some(entry) if self.known.is_empty() => Err(format!("unknown option '{entry}'; this pass takes none")),
            Some(entry) => Err(format!("unknown option '{entry}'; this pass takes {}", self.known.join(", "))),
        }
    }
}

fn in_entry(entry: &str, problem: &str) -> String {
    format!("bad entry '{entry}': {problem}")
}

fn number(text: &str, max: u32) -> Result<u32, String> {
    let text = text.trim();
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("'{text}' is not a number"));
    }
    text.parse().ok().filter(|&number| number <= max).ok_or_else(|| format!("{text} is above the limit of {max}"))
}

pub fn space(text: &str) -> Result<u32, String> {
    number(text, MAX_SPACE)
}

/// Reads `N` or `FIRST-LAST`.
pub fn space_range(text: &str) -> Result<(u32, u32), String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let (first, last) = (space(first)?, space(last)?);
    if first <= last { Ok((first, last)) } else { Err(format!("the range is reversed; write {last}-{first}")) }
}

pub fn removal(entries: &mut Entries) -> Result<RemoveOptions, String> {
    let options =
        RemoveOptions::default().force(entries.flag("force")).keep_null_valid(entries.flag("keep-null-valid"));
    Ok(options.max_threads(entries.value("threads", |text| number(text, u32::MAX))?.unwrap_or(0) as usize))
}

/// The last space and the target of each range, by its first space.
pub struct RangeMap(BTreeMap<u32, (u32, u32)>);

impl RangeMap {
    pub fn take(entries: &mut Entries) -> Result<Self, String> {
        let mut map = Self(BTreeMap::new());
        for entry in entries.take("FROM=TO, FIRST-LAST=TO".into(), |entry| !entry.starts_with(char::is_alphabetic)) {
            map.add(entry).map_err(|problem| in_entry(entry, &problem))?;
        }
        if map.0.is_empty() && entries.left.is_empty() {
            return Err("the map is empty; write it as in remap-addrspaces<1=2;10-13=0>".into());
        }
        Ok(map)
    }

    fn add(&mut self, entry: &str) -> Result<(), String> {
        let (sources, target) = entry.split_once('=').ok_or("it lacks `=TO`")?;
        let ((first, last), target) = (space_range(sources)?, space(target)?);
        if let Some((&start, _)) = self.0.range(..=last).next_back().filter(|(_, (end, _))| *end >= first) {
            return Err(format!("space {} is mapped twice", start.max(first)));
        }
        self.0.insert(first, (last, target));
        Ok(())
    }

    pub fn get(&self, space: u32) -> u32 {
        let range = self.0.range(..=space).next_back().filter(|(_, (last, _))| *last >= space);
        range.map_or(space, |(_, &(_, target))| target)
    }
}
