//! How a pass declares its name, its options and its work. Every front end reads these declarations.

#![cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command shows the help"))]

mod entries;
mod options;
mod space_table;
pub mod syntax;

pub use entries::{Entries, Setting};
pub(super) use options::{given, options, store};
pub use space_table::SpaceTable;

use crate::llvm::pass_manager::FunctionWork;
use crate::llvm::{Module, Value};
use crate::{Error, Report};

/// A pass, as pipelines and the help know it.
pub struct Declaration {
    /// Its name in a pipeline.
    pub name: &'static str,
    /// What it does, in one line.
    pub summary: &'static str,
    /// Its page under `docs/`.
    pub page: &'static str,
    pub(crate) julia_name: Option<&'static str>,
    pub(crate) is_function_pass: bool,
    /// Reads all the options before anything can fail, so that `settings` can list them.
    read: fn(&mut Entries) -> Result<Configured, Error>,
}

impl Declaration {
    pub(super) const fn new(
        name: &'static str,
        summary: &'static str,
        page: &'static str,
        read: fn(&mut Entries) -> Result<Configured, Error>,
    ) -> Self {
        Self { name, summary, page, julia_name: None, is_function_pass: false, read }
    }

    pub(super) const fn in_place_of(self, julia_name: &'static str) -> Self {
        Self { julia_name: Some(julia_name), ..self }
    }

    pub(super) const fn on_functions(self) -> Self {
        Self { is_function_pass: true, ..self }
    }

    /// `options` is the text between the angle brackets.
    pub(crate) fn configure(&self, options: &str, has_callback: bool) -> Result<Configured, Error> {
        let mut entries = Entries::split(options);
        entries.has_callback = has_callback;
        let configured = (self.read)(&mut entries);
        // An option that seems to be missing may be misspelt.
        entries.finish().and(configured).map_err(|error| error.in_pass(self.name))
    }

    /// The options that it takes.
    pub fn settings(&self) -> Vec<Setting> {
        let mut entries = Entries::split("");
        drop((self.read)(&mut entries));
        entries.known
    }
}

/// Where a value is to move. A `bool` or an `Option<u32>` converts to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// It stays, as for `false` and `None`.
    Nowhere,
    /// To the space that the options name, as for `true`.
    AsConfigured,
    /// To this space, as for `Some`.
    Space(u32),
}

impl From<bool> for Destination {
    fn from(is_wanted: bool) -> Self {
        if is_wanted { Self::AsConfigured } else { Self::Nowhere }
    }
}

impl From<Option<u32>> for Destination {
    fn from(space: Option<u32>) -> Self {
        space.map_or(Self::Nowhere, Self::Space)
    }
}

/// A caller's map of spaces.
pub type Remap<'a> = &'a mut dyn FnMut(u32) -> u32;

/// A caller's choice of values. An error ends the pass before anything has changed.
pub type Chooser<'a> = &'a mut dyn FnMut(Value) -> Result<Destination, Error>;

/// What a caller may give to a pass beside its options.
pub enum Callback<'a> {
    None,
    Remap(Remap<'a>),
    Chooser(Chooser<'a>),
}

type ModuleWork = dyn Fn(&mut Module, Callback) -> Result<Report, Error>;

pub enum Work {
    OnModule(Box<ModuleWork>),
    OnFunction(Box<FunctionWork<bool>>),
}

/// A pass with its options read.
pub struct Configured {
    pub work: Work,
    /// Whether it leaves the control flow as it is, and erases no function but intrinsics. The host's dominator trees
    /// and loops then still hold.
    pub keeps_blocks: bool,
    /// The triple that the module has afterwards, if the pass sets one.
    pub new_triple: Option<String>,
}

impl Configured {
    pub fn new(run: impl Fn(&mut Module) -> Result<Report, Error> + 'static) -> Self {
        Self::with_callback(move |module, callback| match callback {
            Callback::None => run(module),
            _ => Err(Callback::unwanted()),
        })
    }

    pub fn with_callback(run: impl Fn(&mut Module, Callback) -> Result<Report, Error> + 'static) -> Self {
        Self { work: Work::OnModule(Box::new(run)), keeps_blocks: false, new_triple: None }
    }

    pub fn keeping_blocks(self, keeps_blocks: bool) -> Self {
        Self { keeps_blocks, ..self }
    }
}

impl Callback<'_> {
    pub fn unwanted() -> Error {
        Error::invalid("this pass takes no such callback")
    }
}
