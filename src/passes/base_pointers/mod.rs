//! Finds the object that a derived pointer points into.
//!
//! 1. `trace` follows each pointer of a function back through offsets and casts, to a base or to a *node* that merges
//!    or rearranges several pointers. A node that only ever sees bases is its own base.
//! 2. `sharing` finds the other nodes that can use a base from elsewhere.
//! 3. `twins` gives each remaining node, when a query first needs it, a twin that does to bases what the node does to
//!    pointers. Only this step changes the function, and it never makes a twin that would have to go again.
//!
//! An offset takes more than that, as nothing on the way may be left out. `web` works it out, for the queries in
//! `measure` and for the pass in `split`.

mod derivation;
mod dominators;
mod lower;
mod measure;
mod options;
mod problem;
mod sharing;
mod split;
mod trace;
mod twins;
mod web;

pub use lower::lower_base_pointers;
pub use options::BasePointerOptions;
pub use split::{SplitOptions, split_derived_pointers, split_derived_pointers_in};

use super::declare::Declaration;
use super::prepare;
use crate::llvm::{Function, Watch};
use crate::{Error, Module, ValueRef};
use problem::Problem;
use twins::Twins;

pub const PASSES: &[Declaration] = &[lower::PASS, lower::PRINTER, split::PASS];

/// Answers queries about the base pointers of one function. The queries share their work and their twins.
///
/// It sees the function as it was in [`new`](Self::new). Make another after changing the function's pointers or its
/// control flow. If one of its pointers has been erased, the next query analyses it again.
pub struct BasePointers<'m> {
    module: Module<'m>,
    function: Function<'m>,
    options: BasePointerOptions,
    twins: Twins<'m>,
    function_watch: Watch,
    /// Watches the first `watched` of the values that `twins` holds, which the host may erase between queries.
    value_watch: Watch,
    watched: usize,
}

impl<'m> BasePointers<'m> {
    /// Analyses a function of `module`, and changes nothing.
    ///
    /// # Errors
    ///
    /// If `function` is no definition in `module`.
    pub fn new(
        module: &'m mut Module<'_>,
        function: ValueRef<'m>,
        options: &BasePointerOptions,
    ) -> Result<Self, Error> {
        Self::in_module(module.reborrow(), function, options)
    }

    pub(crate) fn in_module(
        module: Module<'m>,
        function: ValueRef<'m>,
        options: &BasePointerOptions,
    ) -> Result<Self, Error> {
        prepare(&module)?;
        let definition = function.value.as_function().filter(|found| module.holds(**found) && !found.is_declaration());
        let function = definition.ok_or_else(|| Error::invalid("the function is not a definition in this module"))?;
        let (options, twins) = (options.clone(), Twins::new(function, options.clone()));
        let (function_watch, value_watch) = (Watch::new(), Watch::new());
        let mut bases = Self { module, function, options, twins, function_watch, value_watch, watched: 0 };
        bases.function_watch.add(function.value());
        bases.watch_new_values();
        Ok(bases)
    }

    fn watch_new_values(&mut self) {
        self.twins.values()[self.watched..].iter().for_each(|&value| self.value_watch.add(value));
        self.watched = self.twins.values().len();
    }

    fn query<T>(&mut self, ask: impl FnOnce(&mut Twins<'m>) -> Result<T, Problem<'m>>) -> Result<T, Error> {
        if self.function_watch.has_lost_any() || self.function.is_declaration() {
            return Err(Error::invalid("the function that was analysed has been erased, or has lost its body"));
        }
        if self.value_watch.has_lost_any() {
            (self.twins, self.value_watch, self.watched) =
                (Twins::new(self.function, self.options.clone()), Watch::new(), 0);
        }
        let answer = ask(&mut self.twins);
        self.watch_new_values();
        answer.map_err(|problem| problem.into_error(&self.module))
    }

    /// A value that dominates `pointer` and holds the start of its object, lane by lane for a vector.
    ///
    /// Where inputs conflict, this inserts twins named `NAME.base` and tagged `!is_base_value`. The base is null if
    /// there is no object. Its type differs from that of `pointer` if a cast lies between them.
    ///
    /// # Errors
    ///
    /// If `pointer` is no collected pointer of this function, or its base cannot be known. Nothing changes then.
    pub fn base_of(&mut self, pointer: ValueRef<'m>) -> Result<ValueRef<'m>, Error> {
        self.query(|twins| twins.check(pointer.value).map(|()| ValueRef::new(twins.base_of(pointer.value))))
    }

    /// Like [`base_of`](Self::base_of), but changes nothing, and gives `None` if a twin is needed. For a vector whose
    /// lanes all point into one object, the answer may be a single pointer.
    pub fn existing_base_of(&mut self, pointer: ValueRef<'m>) -> Result<Option<ValueRef<'m>>, Error> {
        self.query(|twins| {
            twins.check_query(pointer.value)?;
            Ok(twins.existing_base_of(pointer.value).ok().map(ValueRef::new))
        })
    }
}
