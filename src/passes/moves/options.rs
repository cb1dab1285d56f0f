//! The options of the four moves.

use crate::passes::declare::{options, syntax::*};

/// What [`move_params`](crate::move_params) does with a function that is used other than by calling it directly. Its indirect callers cannot
/// be found, so they go on passing pointers in the old space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AddressTaken {
    /// Give those uses a wrapper with the old signature, or refuse if there can be none.
    #[default]
    Wrap,
    /// Leave those uses as they are. It is for the caller to see that they pass the new space.
    Move,
    /// Leave the function as it is.
    Skip,
    /// Refuse, and leave the module as it is.
    Refuse,
}

const ADDRESS_TAKEN: Syntax<AddressTaken> = Syntax {
    placeholder: "WORD",
    read: |word| match word {
        "wrap" => Ok(AddressTaken::Wrap),
        "move" => Ok(AddressTaken::Move),
        "skip" => Ok(AddressTaken::Skip),
        "refuse" => Ok(AddressTaken::Refuse),
        _ => Err("write wrap, move, skip or refuse".into()),
    },
};

options! {
    /// The options of [`move_globals`](crate::move_globals) and its kin. A value must pass all the filters that are
    /// given, and one entry of each list. A filter that its pass lacks is an error.
    MoveOptions {
        /// The new space. It is required, unless a callback gives each value its own.
        destination as "to": Option<u32> = SPACE,
        /// The old space, which is 0 by default.
        from: u32 = SPACE,
        /// Only variables that are constant.
        constants: bool = FLAG,
        /// Only variables or functions with such a name.
        name: Vec<String> = GLOB,
        /// Only the parameters of GPU kernels, apart from `byval` ones.
        kernels: bool = FLAG,
        /// Only parameters with the attribute `byref`.
        byref: bool = FLAG,
        /// Only the parameters or allocas of functions with such a name.
        function: Vec<String> = GLOB,
        /// Only parameters at such a position, counted from 0.
        index: Vec<u32> = NUMBER,
        /// Offers the parameters of declarations too, apart from those of intrinsics.
        declarations: bool = FLAG,
        /// Copies what each parameter points to onto the stack, and leaves the function to work on that copy.
        copy: bool = FLAG,
        /// What becomes of a function whose parameters move and that has indirect callers: `wrap`, which is the default,
        /// `move`, `skip` or `refuse`.
        address_taken: AddressTaken = ADDRESS_TAKEN,
    }
}

impl MoveOptions {
    /// Moves values from space 0 to `space`.
    pub fn to(space: u32) -> Self {
        Self::default().destination(space)
    }
}
