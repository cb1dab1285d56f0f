//! The caller's policy.

use crate::llvm::Type;
use crate::target::JULIA_SPACES;
use std::ops::RangeInclusive;

const JULIA_TRACKED: u32 = 10;
const JULIA_LOADED: u32 = 13;

/// What counts as a collected pointer, and as a base. By default space 1 is collected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BasePointerOptions {
    spaces: Vec<RangeInclusive<u32>>,
    pub(super) through_casts: bool,
    pub(super) global_bases: bool,
    pub(super) is_julia: bool,
}

impl Default for BasePointerOptions {
    fn default() -> Self {
        Self { spaces: vec![1..=1], through_casts: false, global_bases: false, is_julia: false }
    }
}

impl BasePointerOptions {
    /// Spaces 10 to 13 are collected, and every base is a tracked pointer, in space 10. A pointer that the function
    /// does not derive from a tracked one has the base null.
    pub fn julia() -> Self {
        Self { spaces: vec![JULIA_SPACES], through_casts: true, global_bases: false, is_julia: true }
    }

    /// Chooses the collected address spaces.
    #[must_use]
    pub fn spaces(self, spaces: impl IntoIterator<Item = RangeInclusive<u32>>) -> Self {
        Self { spaces: spaces.into_iter().collect(), ..self }
    }

    /// Looks through `addrspacecast`. Otherwise its result is a base, unless it only undoes other casts.
    #[must_use]
    pub fn through_casts(self, through_casts: bool) -> Self {
        Self { through_casts, ..self }
    }

    /// Makes a global the base of the constants that point into it. Otherwise the base of every constant is null.
    #[must_use]
    pub fn global_bases(self, global_bases: bool) -> Self {
        Self { global_bases, ..self }
    }

    pub(super) fn collects(&self, ty: Type) -> bool {
        ty.scalar_space().is_some_and(|space| self.spaces.iter().any(|range| range.contains(&space)))
    }

    /// Whether such a pointer, if it is loaded, belongs to the object that it is loaded from.
    pub(super) fn is_array_data(&self, ty: Type) -> bool {
        self.is_julia && ty.scalar_space() == Some(JULIA_LOADED)
    }

    /// The type of a twin for a value of type `ty`.
    pub(super) fn base_type<'c>(&self, ty: Type<'c>) -> Type<'c> {
        if self.is_julia && ty.scalar_space().is_some() { ty.in_space(JULIA_TRACKED) } else { ty }
    }

    pub(super) fn can_be_base(&self, ty: Type) -> bool {
        self.base_type(ty) == ty
    }
}
