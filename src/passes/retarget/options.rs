//! The options of retargeting.

use crate::Error;
use crate::passes::declare::{SpaceTable, options, syntax::*};
use std::collections::BTreeMap;

options! {
    /// The options of [`retarget`](crate::retarget).
    RetargetOptions {
        /// The new target. It is required.
        triple: Option<String> = TEXT,
        /// The new data layout, which is needed if this LLVM lacks the target.
        layout: Option<String> = TEXT,
        /// Sends a space to another, whatever its role. A space that has no role needs this.
        spaces as "": Vec<Mapping> = MAPPING,
        /// Leaves names and builtins as they are.
        keep_names: bool = FLAG,
        /// Leaves arguments and results in the types that the old target's compiler gave them. The module then agrees
        /// with others that were retargeted in this way, and not with those that were compiled for the new target.
        keep_signatures: bool = FLAG,
        /// Says that work groups run one at a time, so that on a CPU they may share one copy of each local variable.
        static_locals: bool = FLAG,
        /// Limits the threads that read a large module, the calling one included. With 0 there is one for each core.
        max_threads as "threads": usize = THREADS,
    }
}

impl RetargetOptions {
    /// Takes a module to this triple.
    pub fn to(triple: impl Into<String>) -> Self {
        Self::default().triple(triple)
    }

    /// [`spaces`](Self::spaces) for one space. It overrides an earlier call for the same one.
    #[must_use]
    pub fn map_space(mut self, from: u32, to: u32) -> Self {
        self.spaces.retain(|(sources, _)| *sources != (from..=from));
        self.spaces([(from..=from, to)])
    }

    /// The new triple, and where the given spaces go.
    pub(super) fn checked(&self) -> Result<(&str, BTreeMap<u32, u32>), Error> {
        /// No target has as many spaces.
        const MOST_SPACES: usize = 4096;
        let table = SpaceTable::new(self.spaces.iter().cloned())?;
        if table.sources().nth(MOST_SPACES).is_some() {
            return Err(Error::invalid(format!("the map lists more than {MOST_SPACES} spaces")));
        }
        let missing = || Error::invalid("it needs the new target, as in <triple=amdgcn-amd-amdhsa>");
        Ok((self.triple.as_deref().ok_or_else(missing)?, table.sources().map(|from| (from, table.get(from))).collect()))
    }
}
