//! The caller's policy.

use crate::llvm::Type;
use crate::passes::declare::{options, syntax::*};
use crate::targets::JULIA_SPACES;

const JULIA_TRACKED: u32 = 10;
const JULIA_DERIVED: u32 = 11;
const JULIA_LOADED: u32 = 13;

/// Whether it is a pointer in one of Julia's spaces, or a vector of them.
pub fn is_julias(ty: Type) -> bool {
    ty.scalar_space().is_some_and(|space| JULIA_SPACES.contains(&space))
}

options! {
    /// What counts as a collected pointer, and as a base.
    BasePointerOptions {
        /// The collected address spaces. By default that is space 1.
        spaces: Vec<Spaces> = SPACES,
        /// Looks through `addrspacecast`. Otherwise its result is a base, unless it only undoes other casts.
        through_casts: bool = FLAG,
        /// Makes a global the base of the constants that point into it. Otherwise the base of every constant is null.
        global_bases: bool = FLAG,
        /// Spaces 10 to 13 are collected, and every base is a tracked pointer, in space 10. A pointer that the function
        /// does not derive from a tracked one has the base null.
        is_julia as "julia": bool = FLAG,
    }
}

impl BasePointerOptions {
    /// The default, with [`is_julia`](Self::is_julia).
    pub fn julia() -> Self {
        Self::default().is_julia(true)
    }

    pub(super) fn sees_through_casts(&self) -> bool {
        self.through_casts || self.is_julia
    }

    pub(super) fn collects(&self, ty: Type) -> bool {
        let usual = [if self.is_julia { JULIA_SPACES } else { 1..=1 }];
        let spaces = if self.spaces.is_empty() { &usual[..] } else { &self.spaces };
        ty.scalar_space().is_some_and(|space| spaces.iter().any(|range| range.contains(&space)))
    }

    /// Whether such a pointer, if it is loaded, belongs to the object that it is loaded from.
    pub(super) fn is_array_data(&self, ty: Type) -> bool {
        self.is_julia && ty.scalar_space() == Some(JULIA_LOADED)
    }

    /// The type of a twin for a value of type `ty`.
    pub(super) fn base_type<'c>(&self, ty: Type<'c>) -> Type<'c> {
        if self.is_julia && ty.scalar_space().is_some() { ty.in_space(JULIA_TRACKED) } else { ty }
    }

    /// With `julia`: whether its verifier allows a cast from a tracked pointer to this type.
    pub(super) fn may_cast_base_to(&self, ty: Type) -> bool {
        is_julias(ty) && !self.is_array_data(ty)
    }

    /// With `julia`: the type of the address from which array data of type `data` is loaded.
    pub(super) fn header_type<'c>(&self, data: Type<'c>) -> Type<'c> {
        data.pointing_to(data).in_space(JULIA_DERIVED)
    }

    pub(super) fn can_be_base(&self, ty: Type) -> bool {
        self.base_type(ty) == ty
    }
}
