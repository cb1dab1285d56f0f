//! `!noalias.addrspace`, which promises that an access stays out of some address spaces.

use crate::llvm::{Instruction, Metadata};

/// Drops each attachment that excludes a space into which one that it allows moves.
#[inline(never)]
pub fn drop_falsified<'c>(attachments: impl Iterator<Item = (Instruction<'c>, Metadata<'c>)>, moves: &[(u32, u32)]) {
    for (access, _) in attachments.filter(|&(_, ranges)| turns_false(ranges, moves)) {
        access.set_attachment(access.ty().context().metadata_kind("noalias.addrspace"), None);
    }
}

fn turns_false(ranges: Metadata, moves: &[(u32, u32)]) -> bool {
    let bounds: Vec<u32> = ranges.operands().filter_map(|bound| Some(bound.as_integer()? as u32)).collect();
    // A range is half open and may wrap around.
    let excludes = |space: u32| {
        bounds
            .chunks_exact(2)
            .any(|range| space.wrapping_sub(range[0]) <= range[1].wrapping_sub(range[0]).wrapping_sub(1))
    };
    moves.iter().any(|&(from, to)| excludes(to) && !excludes(from))
}
