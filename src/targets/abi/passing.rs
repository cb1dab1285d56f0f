//! The forms in which a value travels.

use crate::llvm::Type;

/// An argument or a result as the source language has it.
#[derive(Clone, Copy)]
pub struct CType<'c> {
    pub ty: Type<'c>,
    /// What the source asks for. Only an attribute makes it differ from the type's own.
    pub alignment: u64,
    /// The IR shows just one member of a union.
    pub has_union: bool,
    pub filler: Filler,
}

/// What the IR may spell as a member, though none is there.
#[derive(Clone, Copy)]
pub struct Filler {
    /// The strictest alignment that padding may serve, or 0 if there is none.
    pub padding: u64,
    /// C++ gives bytes to a class without members, and a base looks like a member.
    pub has_classes: bool,
    /// A bit-field without a name may look like any integer. OpenCL has no bit-fields.
    pub has_bit_fields: bool,
}

impl Filler {
    /// Where debug info lists every member.
    pub const NONE: Self = Self { padding: 0, has_classes: false, has_bit_fields: false };
}

/// A value that holds the bytes of a C type from `offset` on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Piece<'c> {
    pub offset: u64,
    pub ty: Type<'c>,
}

/// The form in which a value travels.
#[derive(Clone, PartialEq, Eq)]
pub enum Passing<'c> {
    /// As one argument for each piece. A result is one piece. On the stack they have `stack_alignment`, if there is one.
    Direct { pieces: Vec<Piece<'c>>, stack_alignment: Option<u64> },
    /// As the address of memory that holds it.
    Indirect { kind: Indirection, space: u32, alignment: u64 },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Indirection {
    /// The call makes a copy.
    Byval,
    /// The callee only reads the memory.
    Byref,
    /// The caller makes a copy, which the callee may write.
    Plain,
    /// The callee writes its result there.
    Sret,
}

impl Indirection {
    pub fn attribute(self) -> Option<&'static str> {
        match self {
            Self::Byval => Some("byval"),
            Self::Byref => Some("byref"),
            Self::Sret => Some("sret"),
            Self::Plain => None,
        }
    }
}

impl<'c> Passing<'c> {
    pub fn as_one(ty: Type<'c>) -> Self {
        Self::in_pieces(vec![Piece { offset: 0, ty }])
    }

    pub fn in_pieces(pieces: Vec<Piece<'c>>) -> Self {
        Self::Direct { pieces, stack_alignment: None }
    }
}

/// Why a form cannot be known. It goes on from "its argument" or "its result".
pub type Unknown = &'static str;

pub const HIDDEN_MEMBERS: Unknown =
    "has a union, or what may be padding, a base, an empty class or a bit-field, so the IR does not show what it holds";
