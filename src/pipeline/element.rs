//! One element of a pipeline, such as `narrow-addrspaces<builtins>`.

use crate::Error;
use crate::passes::declare::{Configured, Declaration};
use crate::passes::{WHY_UNKNOWN, declarations};

/// An element that names one of our passes.
pub struct Element<'a> {
    pub pass: &'static Declaration,
    /// Whether it has the name of Julia's pass.
    pub has_julia_name: bool,
    /// What follows the name and its `<`.
    rest: &'a str,
}

impl<'a> Element<'a> {
    pub fn find(text: &'a str) -> Option<Self> {
        let (name, rest) = text.trim().split_once('<').unwrap_or((text.trim(), ">"));
        // LLVM's printers share one name, and their first entry tells them apart.
        let (name, rest) = match name.trim_end() {
            "print" => {
                let (subject, rest) = rest.split_at(rest.find([';', '>']).unwrap_or(rest.len()));
                (format!("print<{}>", subject.trim()), rest)
            }
            name => (name.into(), rest),
        };
        let pass = declarations().find(|pass| pass.name == name || pass.julia_name == Some(&name))?;
        Some(Self { pass, has_julia_name: pass.name != name, rest })
    }

    /// For text that must be one of our passes.
    pub fn expect(text: &'a str) -> Result<Self, Error> {
        Self::find(text).ok_or_else(|| Error::invalid(format!("unknown pass '{text}'{WHY_UNKNOWN}")))
    }

    pub fn configure(&self, has_callback: bool) -> Result<Configured, Error> {
        let unclosed = || Error::invalid(format!("'<{}' does not end in '>'", self.rest)).in_pass(self.pass.name);
        self.pass.configure(self.rest.strip_suffix('>').ok_or_else(unclosed)?, has_callback)
    }

    /// Whether it may stand in a function pipeline, or else in a module pipeline.
    pub fn fits(&self, in_function: bool) -> bool {
        !in_function || self.pass.is_function_pass
    }
}
