//! A map of spaces that is given as rows.

use super::syntax::Mapping;
use crate::Error;
use std::collections::BTreeMap;

/// The last space and the target of each row, by its first space.
pub struct SpaceTable(BTreeMap<u32, (u32, u32)>);

impl SpaceTable {
    pub fn new(rows: impl IntoIterator<Item = Mapping>) -> Result<Self, Error> {
        let mut table = BTreeMap::<u32, (u32, u32)>::new();
        for ((first, last), target) in rows.into_iter().map(|(sources, target)| (sources.into_inner(), target)) {
            if let Some((&start, _)) = table.range(..=last).next_back().filter(|(_, (end, _))| *end >= first) {
                let sources = if first == last { first.to_string() } else { format!("{first}-{last}") };
                let twice = start.max(first);
                return Err(Error::invalid(format!("bad entry '{sources}={target}': space {twice} is mapped twice")));
            }
            table.insert(first, (last, target));
        }
        Ok(Self(table))
    }

    pub fn sources(&self) -> impl Iterator<Item = u32> {
        self.0.iter().flat_map(|(&first, &(last, _))| first..=last)
    }

    pub fn get(&self, space: u32) -> u32 {
        let row = self.0.range(..=space).next_back().filter(|(_, (last, _))| *last >= space);
        row.map_or(space, |(_, &(_, target))| target)
    }
}
