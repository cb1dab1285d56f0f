//! The kinds of change that can make a claim false.

use std::ops::BitOr;

/// A set of them. With the empty one, everything stays.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Change(u32);

/// What happens to a parameter, to a result, or to the value that an instruction gives or stores.
impl Change {
    /// It points to the same object, from another address space.
    pub const SPACE: Self = Self(1 << 0);
    /// Address 0 may now be an object, or null may be another address.
    pub const NULL: Self = Self(1 << 1);
    /// It may be a null that is all ones.
    pub const ONES: Self = Self(1 << 2);
    /// It is an integer that stands for the pointer.
    pub const INTEGER: Self = Self(1 << 3);
    /// It pointed to a `byval` copy and now does not, or the reverse.
    pub const COPY: Self = Self(1 << 4);
    /// It travels as another type, in pieces, or through memory.
    pub const FORM: Self = Self(1 << 5);
    /// Only some of its lanes still mean anything.
    pub const LANES: Self = Self(1 << 6);
    /// It is a copy of the instruction, and computes something else.
    pub const TWIN: Self = Self(1 << 7);
    /// Something else in its signature changes.
    pub const BESIDE: Self = Self(1 << 8);
    /// This parameter and the result no longer have one type.
    pub const UNLIKE_RESULT: Self = Self(1 << 9);
    /// The result beside this parameter now leaves as an integer or through memory.
    pub const HIDDEN_RESULT: Self = Self(1 << 10);
    /// It may have uses that an intrinsic has hidden so far.
    pub const USES: Self = Self(1 << 11);
    /// It may be null or undefined in a new call, and is used as before.
    pub const GAPS: Self = Self(1 << 31);
}

/// What happens to an access.
impl Change {
    /// It goes to the same memory through another pointer value.
    pub const ADDRESS: Self = Self(1 << 12);
    /// It is one of several copies, each for one address space.
    pub const ARM: Self = Self(1 << 13);
}

/// What happens to a function or a call as a whole.
impl Change {
    /// Pointers in its signature have other spaces.
    pub const SPACES: Self = Self(1 << 14);
    /// Pointers in its signature have become integers.
    pub const INTEGERS: Self = Self(1 << 15);
    /// It gains parameters, or they take other forms.
    pub const LIST: Self = Self(1 << 16);
    /// It reads and writes new stack slots of its caller, through parameters.
    pub const SLOTS: Self = Self(1 << 17);
    /// It reaches through integers what it reached through pointer arguments.
    pub const INTEGER_ARGUMENTS: Self = Self(1 << 18);
    /// What was one kind of memory to it may be any other.
    pub const MEMORY: Self = Self(1 << 19);
    /// It, or something that it calls, may have a new cast between spaces.
    pub const CASTS: Self = Self(1 << 20);
    /// It leads to a call of a function of which nothing is known but that it returns.
    pub const HOOK: Self = Self(1 << 21);
    /// It is a new function that only calls the one of which the claim was made.
    pub const WRAPPER: Self = Self(1 << 22);
    /// A pointer that it calls may now lead to such a wrapper.
    pub const CALLEES: Self = Self(1 << 23);
}

impl Change {
    pub const NONE: Self = Self(0);
    pub(super) const ANY: Self = Self(u32::MAX);

    pub fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    /// Whether it has all of `other`.
    pub fn covers(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl BitOr for Change {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
