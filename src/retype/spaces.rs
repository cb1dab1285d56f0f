//! A map of address spaces.

use crate::Error;
use crate::llvm::MAX_SPACE;
use smallvec::SmallVec;

/// The new number of some spaces. All others stay.
#[derive(Clone, Default)]
pub struct SpaceMap {
    /// In ascending order.
    answers: SmallVec<[(u32, u32); 16]>,
    pub detours: Option<Box<Detours>>,
}

/// The new spaces whose pointers differ from the old ones, and go through the generic space where that would show.
#[derive(Clone, Default)]
pub struct Detours {
    pub generic: u32,
    /// Memory and aggregates hold these as generic pointers, and numbers are made of those.
    pub held: Vec<u32>,
    /// In these, the old `null` becomes a cast of the generic one.
    pub with_other_null: Vec<u32>,
}

impl SpaceMap {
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

    pub fn without_detours(&self) -> Self {
        Self { answers: self.answers.clone(), detours: None }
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

    /// Each space that moves, with its target, in ascending order.
    pub fn all_moves(&self) -> impl Iterator<Item = (u32, u32)> {
        self.answers.iter().copied().filter(|(from, to)| from != to)
    }
}
