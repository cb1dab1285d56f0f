//! The kinds of value that an option may have.

use crate::llvm::{Glob, MAX_SPACE};
use std::ops::RangeInclusive;

pub type Spaces = RangeInclusive<u32>;

/// Some spaces, and the one that they go to.
pub type Mapping = (Spaces, u32);

pub struct Syntax<T> {
    /// What stands for the value in the help.
    pub placeholder: &'static str,
    pub read: fn(&str) -> Result<T, String>,
}

pub const FLAG: Syntax<bool> = Syntax { placeholder: "", read: flag };
pub const NUMBER: Syntax<u32> = Syntax { placeholder: "N", read: |text| number(text, u32::MAX) };
pub const THREADS: Syntax<usize> = Syntax { placeholder: "N", read: |text| Ok((NUMBER.read)(text)? as usize) };
pub const SPACE: Syntax<u32> = Syntax { placeholder: "N", read: |text| number(text, MAX_SPACE) };
pub const SPACES: Syntax<Spaces> = Syntax { placeholder: "A-B", read: spaces };
pub const MAPPING: Syntax<Mapping> = Syntax { placeholder: "FROM=TO", read: mapping };
pub const TEXT: Syntax<String> = Syntax { placeholder: "TEXT", read: |text| Ok(text.into()) };
pub const GLOB: Syntax<String> = Syntax { placeholder: "GLOB", read: |text| Glob::new(text).map(|_| text.into()) };

fn flag(text: &str) -> Result<bool, String> {
    if text.is_empty() { Ok(true) } else { text.parse().map_err(|_| "write true, false or no value".into()) }
}

fn number(text: &str, max: u32) -> Result<u32, String> {
    let text = text.trim();
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("'{text}' is not a number"));
    }
    text.parse().ok().filter(|&number| number <= max).ok_or_else(|| format!("{text} is above the limit of {max}"))
}

/// Reads `N` or `FIRST-LAST`.
fn spaces(text: &str) -> Result<Spaces, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let (first, last) = (number(first, MAX_SPACE)?, number(last, MAX_SPACE)?);
    if first <= last { Ok(first..=last) } else { Err(format!("the range is reversed; write {last}-{first}")) }
}

fn mapping(text: &str) -> Result<Mapping, String> {
    let (sources, target) = text.split_once('=').ok_or("it lacks `=TO`")?;
    Ok((spaces(sources)?, number(target, MAX_SPACE)?))
}
