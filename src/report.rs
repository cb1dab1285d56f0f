//! What a pass or a pipeline did.

/// What a pass or a pipeline did to a module.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Whether the module changed.
    pub changed: bool,
    /// Each address space that was in use and moved, with its new number.
    pub mapped_spaces: Vec<(u32, u32)>,
    /// How many `addrspacecast` instructions went away.
    pub casts_removed: usize,
}

impl Report {
    pub(crate) fn of_change(changed: bool) -> Self {
        Self { changed, ..Self::default() }
    }

    pub(crate) fn add(&mut self, later: Self) {
        self.changed |= later.changed;
        self.mapped_spaces.extend(later.mapped_spaces);
        self.casts_removed += later.casts_removed;
    }
}
