//! Gives chosen variables, functions, parameters or allocas another address space. Their users see a cast back.

mod allocas;
mod copies;
mod functions;
mod globals;
mod options;
mod params;
mod selection;
mod wrappers;

pub use options::{AddressTaken, MoveOptions};

use super::declare::{Callback, Chooser, Configured, Declaration, Destination, Entries};
use super::{check_space, run_pass};
use crate::llvm::{Attachments, Batch, Shared, Wanted, version};
use crate::rewrite::{allow_casts, exclusions, moves::Choice};
use crate::{Error, Module, Report, ValueRef};
use selection::{NEEDS_DESTINATION, Selection};

/// Checks and moves what the selection chooses, and gives that.
type Run = for<'c> fn(&Module<'c>, &MoveOptions, &mut Selection<'_, 'c>) -> Result<Vec<Choice<'c>>, Error>;

/// One of the four moves.
pub struct Mover {
    name: &'static str,
    /// The options that it has and some other lacks.
    own_options: &'static [&'static str],
    run: Run,
}

pub const GLOBALS: Mover = Mover { name: "move-globals", own_options: &["constants", "name"], run: globals::run };
pub const FUNCTIONS: Mover = Mover { name: "move-functions", own_options: &["name"], run: functions::run };
pub const ALLOCAS: Mover = Mover { name: "move-allocas", own_options: &["function"], run: allocas::run };
pub const PARAMS: Mover = Mover {
    name: "move-params",
    own_options: &["kernels", "byref", "function", "index", "declarations", "copy", "address-taken"],
    run: params::run,
};

pub const PASSES: &[Declaration] = &[
    Declaration::new(GLOBALS.name, "chosen variables change space", "moving.md", |entries| GLOBALS.read(entries)),
    Declaration::new(FUNCTIONS.name, "chosen functions change space", "moving.md", |entries| FUNCTIONS.read(entries)),
    Declaration::new(PARAMS.name, "chosen parameters change space", "moving.md", |entries| PARAMS.read(entries)),
    Declaration::new(ALLOCAS.name, "chosen allocas change space", "moving.md", |entries| ALLOCAS.read(entries)),
];

/// Moves the global variables that `wanted` picks, apart from the `llvm.*` ones, and says whether there were any.
///
/// `wanted` sees each one that is in the old space and passes the filters, before anything changes. It gives a `bool`,
/// or for a space of the variable's own an `Option<u32>`. The data layout stays as it is.
///
/// # Errors
///
/// If the result would not be valid, or would lose bits of an address. The module is then untouched.
pub fn move_globals<Answer: Into<Destination>>(
    module: &mut Module,
    options: &MoveOptions,
    wanted: impl FnMut(ValueRef<'_>) -> Answer,
) -> Result<bool, Error> {
    GLOBALS.with_closure(module, options, wanted)
}

/// [`move_globals`] for functions and their aliases, apart from intrinsics. Calls need no cast.
pub fn move_functions<Answer: Into<Destination>>(
    module: &mut Module,
    options: &MoveOptions,
    wanted: impl FnMut(ValueRef<'_>) -> Answer,
) -> Result<bool, Error> {
    FUNCTIONS.with_closure(module, options, wanted)
}

/// [`move_globals`] for pointer parameters. Direct calls are updated; for the others see [`AddressTaken`].
pub fn move_params<Answer: Into<Destination>>(
    module: &mut Module,
    options: &MoveOptions,
    wanted: impl FnMut(ValueRef<'_>) -> Answer,
) -> Result<bool, Error> {
    PARAMS.with_closure(module, options, wanted)
}

/// [`move_globals`] for allocas.
pub fn move_allocas<Answer: Into<Destination>>(
    module: &mut Module,
    options: &MoveOptions,
    wanted: impl FnMut(ValueRef<'_>) -> Answer,
) -> Result<bool, Error> {
    ALLOCAS.with_closure(module, options, wanted)
}

impl Mover {
    fn read(self, entries: &mut Entries) -> Result<Configured, Error> {
        let of_any = [GLOBALS, FUNCTIONS, PARAMS, ALLOCAS].into_iter().flat_map(|mover| mover.own_options);
        entries.excluded = of_any.copied().filter(|key| !self.own_options.contains(key)).collect();
        let options = MoveOptions::read(entries);
        if options.destination.is_none() && !entries.has_callback {
            return Err(Error::invalid(NEEDS_DESTINATION));
        }
        let run = move |module: &mut Module, callback: Callback| match callback {
            Callback::None => self.with_chooser(module, &options, &mut |_| Ok(Destination::AsConfigured)),
            Callback::Chooser(chooser) => self.with_chooser(module, &options, chooser),
            Callback::Remap(_) => Err(Callback::unwanted()),
        };
        Ok(Configured::with_callback(run).keeping_blocks(true))
    }

    fn with_closure<Answer: Into<Destination>>(
        &self,
        module: &mut Module,
        options: &MoveOptions,
        mut wanted: impl FnMut(ValueRef<'_>) -> Answer,
    ) -> Result<bool, Error> {
        Ok(self.with_chooser(module, options, &mut |value| Ok(wanted(ValueRef::new(value)).into()))?.changed)
    }

    pub fn with_chooser(&self, module: &mut Module, options: &MoveOptions, chooser: Chooser) -> Result<Report, Error> {
        options.destination.into_iter().chain([options.from]).try_for_each(check_space)?;
        run_pass(module, || {
            let mut selection = Selection::new(module, options, chooser)?;
            if let Some(key) = selection.filter_keys().find(|key| !self.own_options.contains(key)) {
                return Err(Error::invalid(format!("{} has no filter `{key}`", self.name)));
            }
            let moved = (self.run)(module, options, &mut selection)?;
            forget_claims(module, moved.iter().map(|moved| (options.from, moved.to)).collect());
            let unmatched_filters = selection.unmatched().iter().map(|text| format!("{}<{text}>", self.name)).collect();
            Ok(Report { unmatched_filters, ..Report::of_change(!moved.is_empty()) })
        })
    }
}

/// Drops what may have turned false, now that values have gone from the first space of each route to the second.
fn forget_claims(module: &Module, mut routes: Vec<(u32, u32)>) {
    routes.sort_unstable();
    routes.dedup();
    if !routes.is_empty() && version::HAS_NOALIAS_ADDRSPACE {
        let functions: Vec<_> = module.functions().map(Shared::new).collect();
        Batch::of_bodies(&functions, Wanted::all_types(Attachments::Exclusions), |batch| {
            let attachments = batch.holdings().exclusions.iter().map(|field| field.get(module));
            exclusions::drop_falsified(attachments, &routes);
        });
    }
    allow_casts(module, routes.into_iter().flat_map(|(from, to)| [from, to]));
}
