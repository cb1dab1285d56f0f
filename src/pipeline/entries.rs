//! Reads the `<a;b=1>` that follows the name of a pass.

use crate::llvm::MAX_SPACE;
use std::ops::RangeInclusive;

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

    pub fn take(&mut self, form: String, wanted: impl Fn(&str) -> bool) -> Vec<&'a str> {
        self.known.push(form);
        self.left.extract_if(.., |entry| wanted(entry)).collect()
    }

    pub fn flag(&mut self, name: &str) -> bool {
        !self.take(name.into(), |entry| entry == name).is_empty()
    }

    /// Reads the value of each `key=value`.
    pub fn values<T>(&mut self, key: &str, read: fn(&str) -> Result<T, String>) -> Result<Vec<T>, String> {
        self.take_values(key)
            .into_iter()
            .map(|(entry, value)| read(value).map_err(|problem| in_entry(entry, &problem)))
            .collect()
    }

    /// Reads the value of `key=value`, which may be given once.
    pub fn value<T>(&mut self, key: &str, read: fn(&str) -> Result<T, String>) -> Result<Option<T>, String> {
        match self.take_values(key)[..] {
            [] => Ok(None),
            [(entry, value)] => read(value).map(Some).map_err(|problem| in_entry(entry, &problem)),
            [_, (again, _), ..] => Err(in_entry(again, &format!("`{key}` is given twice"))),
        }
    }

    /// Each entry for `key`, with its value.
    fn take_values(&mut self, key: &str) -> Vec<(&'a str, &'a str)> {
        let entries = self
            .take(format!("{key}=..."), |entry| entry.split_once('=').is_some_and(|(name, _)| name.trim_end() == key));
        entries.into_iter().filter_map(|entry| Some((entry, entry.split_once('=')?.1.trim_start()))).collect()
    }

    /// Fails for a missing entry, unless there is an unknown one to blame, which may be its misspelling.
    pub fn missing(&self, problem: &str) -> String {
        self.finish().err().unwrap_or_else(|| problem.into())
    }

    pub fn finish(&self) -> Result<(), String> {
        match self.left.first() {
            None => Ok(()),
            Some(entry) if self.known.is_empty() => Err(format!("unknown option '{entry}'; this pass takes none")),
            Some(entry) => Err(format!("unknown option '{entry}'; this pass takes {}", self.known.join(", "))),
        }
    }
}

pub fn in_entry(entry: &str, problem: &str) -> String {
    format!("bad entry '{entry}': {problem}")
}

pub fn number(text: &str, max: u32) -> Result<u32, String> {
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
pub fn space_range(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let (first, last) = (space(first)?, space(last)?);
    if first <= last { Ok(first..=last) } else { Err(format!("the range is reversed; write {last}-{first}")) }
}
