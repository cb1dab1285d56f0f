//! Keeps the copies of one function within their limit, over all rounds.

use crate::llvm::{Function, Module};
use rustc_hash::FxHashMap;

/// The functions that have been copied, and their copies.
#[derive(Default)]
pub struct Families<'c> {
    /// The position of each one's family.
    members: FxHashMap<Function<'c>, usize>,
    copies: Vec<u32>,
}

impl<'c> Families<'c> {
    pub fn add(&mut self, [original, copy]: [Function<'c>; 2]) {
        let family = *self.members.entry(original).or_insert(self.copies.len());
        self.copies.resize(self.copies.len().max(family + 1), 0);
        self.copies[family] += 1;
        self.members.insert(copy, family);
    }

    /// How many more copies each member may get: an equal share of what its family has left.
    pub fn shares(&mut self, module: &Module<'c>, limit: u32) -> FxHashMap<Function<'c>, u32> {
        self.members =
            module.definitions().filter_map(|function| Some((function, *self.members.get(&function)?))).collect();
        let share = |copies: u32| limit.saturating_sub(copies) / (copies + 1);
        self.members.iter().map(|(&function, &family)| (function, share(self.copies[family]))).collect()
    }
}
