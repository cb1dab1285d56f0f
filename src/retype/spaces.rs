//! The caller's map of address spaces, asked once for each.

use crate::Error;
use crate::llvm::MAX_SPACE;
use std::collections::BTreeMap;

/// The answers that the caller's map has given.
#[derive(Default)]
pub struct SpaceMap(BTreeMap<u32, u32>);

impl SpaceMap {
    /// Asks `remap` about those of `spaces` that it was not asked about yet.
    pub fn ask(
        &mut self,
        spaces: impl IntoIterator<Item = u32>,
        remap: &mut dyn FnMut(u32) -> u32,
    ) -> Result<(), Error> {
        for space in spaces {
            let target = *self.0.entry(space).or_insert_with(|| remap(space));
            if target > MAX_SPACE {
                return Err(Error::invalid(format!(
                    "the map gave '{space}={target}', but LLVM's largest address space is {MAX_SPACE}"
                )));
            }
        }
        Ok(())
    }

    /// For spaces that were asked about.
    pub fn get(&self, space: u32) -> u32 {
        self.0[&space]
    }

    pub fn moves(&self, space: u32) -> bool {
        self.get(space) != space
    }

    /// Each space that was asked about and moves, with its target, in ascending order.
    pub fn all_moves(&self) -> impl Iterator<Item = (u32, u32)> {
        self.0.iter().map(|(&from, &to)| (from, to)).filter(|(from, to)| from != to)
    }
}
