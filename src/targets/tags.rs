//! The tags that lowering gives to addresses, which other passes meet in its result.

/// The attribute of a lowered function.
pub const LOWERED_MARK: &str = "generic-pointers-lowered";

/// A tag has three bits. All zeros and all ones are what the host's addresses have there.
pub const TAG_BITS: u32 = 3;
pub const PRIVATE: u8 = 1;
pub const LOCAL: u8 = 2;
pub const CONSTANT: u8 = 3;

/// The number that stands for address 0 under this tag, in a pointer of this many bits.
pub fn origin_of(tag: u8, bits: u32) -> i128 {
    (2 * i128::from(tag) + 1) << (bits - TAG_BITS - 1)
}
