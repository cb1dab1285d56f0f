//! A map of address spaces.

use crate::Error;
use crate::llvm::MAX_SPACE;
use smallvec::SmallVec;

/// The new number of some spaces. All others stay.
#[derive(Clone, Default)]
pub struct SpaceMap {
    /// In ascending order.
    answers: SmallVec<[(u32, u32); 16]>,
}

impl SpaceMap {
    /// For rows in ascending order, whose targets LLVM allows.
    #[inline(always)]
    pub fn of_rows(rows: &[(u32, u32)]) -> Self {
        Self { answers: SmallVec::from_slice(rows) }
    }

    /// Asks `remap` about those of `spaces` that it was not asked about yet.
    pub fn ask(
        &mut self,
        spaces: impl IntoIterator<Item = u32>,
        remap: &mut dyn FnMut(u32) -> u32,
    ) -> Result<(), Error> {
        for space in spaces {
            let Err(position) = self.position(space) else { continue };
            let target = remap(space);
            if target > MAX_SPACE {
                return Err(Error::invalid(format!(
                    "the map gave '{space}={target}', but LLVM's largest address space is {MAX_SPACE}"
                )));
            }
            self.answers.insert(position, (space, target));
        }
        Ok(())
    }

    fn position(&self, space: u32) -> Result<usize, usize> {
        self.answers.binary_search_by_key(&space, |&(from, _)| from)
    }

    pub fn get(&self, space: u32) -> u32 {
        self.position(space).map_or(space, |position| self.answers[position].1)
    }

    pub fn moves(&self, space: u32) -> bool {
        self.get(space) != space
    }

    /// Each of these spaces that moves, with its target.
    pub fn moves_among(&self, in_use: &[u32]) -> Vec<(u32, u32)> {
        in_use.iter().map(|&space| (space, self.get(space))).filter(|(from, to)| from != to).collect()
    }

    /// Each space that moves, with its target, in ascending order.
    pub fn all_moves(&self) -> impl Iterator<Item = (u32, u32)> {
        self.answers.iter().copied().filter(|(from, to)| from != to)
    }
}
