//! Reads options from text such as `force;threads=1`.

use super::syntax::Syntax;
use crate::Error;

/// One option of a pass.
pub struct Setting {
    /// It is empty for the rows of a map, which have none.
    pub key: String,
    /// How to write it, such as `threads=N`.
    pub form: String,
    /// What it does.
    pub help: &'static str,
}

/// The entries that no option has taken yet.
pub struct Entries<'a> {
    left: Vec<&'a str>,
    /// Whether the caller has given a callback, which may stand in for an option.
    pub has_callback: bool,
    /// The keys that this pass lacks, of options that it shares with others.
    pub excluded: Vec<&'static str>,
    pub(super) known: Vec<Setting>,
    problem: Option<String>,
}

impl<'a> Entries<'a> {
    pub fn split(text: &'a str) -> Self {
        let left = text.split(';').map(str::trim).filter(|entry| !entry.is_empty()).collect();
        Self { left, has_callback: false, excluded: Vec::new(), known: Vec::new(), problem: None }
    }

    /// The values of one option. A bad one is left out, and `finish` reports it.
    pub fn take<T>(&mut self, field: &str, help: &'static str, repeats: bool, syntax: Syntax<T>) -> Vec<T> {
        let texts = self.take_texts(field, help, repeats, syntax.placeholder);
        let mut read = |(entry, text)| (syntax.read)(text).map_err(|problem| self.reject(entry, &problem)).ok();
        texts.into_iter().filter_map(&mut read).collect()
    }

    /// Each entry of the option, with the text of its value.
    fn take_texts(
        &mut self,
        field: &str,
        help: &'static str,
        repeats: bool,
        placeholder: &str,
    ) -> Vec<(&'a str, &'a str)> {
        let key = field.replace('_', "-");
        if self.excluded.contains(&&*key) {
            return Vec::new();
        }
        let halves = |entry: &'a str| match entry.split_once('=') {
            _ if !entry.starts_with(char::is_alphabetic) => ("", entry),
            Some((key, value)) => (key.trim_end(), value.trim_start()),
            None => (entry, ""),
        };
        let entries = self.left.extract_if(.., |entry| halves(entry).0 == key);
        let texts: Vec<_> = entries.map(|entry| (entry, halves(entry).1)).collect();
        if let Some((again, _)) = texts.iter().find(|(_, text)| !repeats && *text != texts[0].1) {
            self.reject(again, &format!("`{key}` is given twice"));
        }
        let form = [&*key, if key.is_empty() || placeholder.is_empty() { "" } else { "=" }, placeholder].concat();
        self.known.push(Setting { key, form, help: help.trim_start() });
        texts
    }

    fn reject(&mut self, entry: &str, problem: &str) {
        self.problem.get_or_insert_with(|| format!("bad entry '{entry}': {problem}"));
    }

    /// Fails for a bad entry, or for one that no option has taken.
    pub fn finish(self) -> Result<(), Error> {
        let unknown = self.left.first().map(|entry| {
            let forms: Vec<&str> = self.known.iter().map(|setting| &*setting.form).collect();
            let takes = if forms.is_empty() { "none".into() } else { forms.join(", ") };
            format!("unknown option '{entry}'; this pass takes {takes}")
        });
        self.problem.or(unknown).map_or(Ok(()), |problem| Err(Error::invalid(problem)))
    }
}
