//! Finds the structs that an earlier run built for the same purpose. Reusing them gives modules that shared a struct the
//! same new one, and keeps the context from growing.

use super::{SpaceMap, struct_names};
use crate::analysis::Mentions;
use crate::llvm::Type;
use rustc_hash::{FxHashMap, FxHashSet};

/// The search ends after this many steps for each part of a type. Failing on one long chain of structs again and again
/// would take quadratic time, and giving up only costs new structs.
const SEARCH_EFFORT: usize = 32;

type Pairs<'c> = FxHashMap<Type<'c>, Type<'c>>;

/// The existing struct that each of some structs maps to. `in_use` includes the parts of its members.
pub fn find<'c>(in_use: &FxHashSet<Type<'c>>, spaces: &SpaceMap) -> Pairs<'c> {
    let mut moved = Mentions::new(|space| spaces.moves(space));
    let changing: FxHashSet<Type> = in_use.iter().copied().filter(|&ty| moved.in_type(ty)).collect();
    let mut named: Vec<Type> = changing.iter().copied().filter(|ty| !ty.struct_name().is_empty()).collect();
    named.retain(|ty| struct_names::has_versions(ty.context()));
    named.sort_by_cached_key(|ty| ty.struct_name());

    let steps_left = SEARCH_EFFORT * changing.iter().map(|ty| 1 + ty.subtypes().len()).sum::<usize>();
    let (found, taken) = Default::default();
    let mut search = Search { in_use, changing, spaces, found, taken, steps_left };
    let mut spare_versions = FxHashMap::<Vec<u8>, Vec<Type>>::default();
    for old in named {
        let candidates = spare_versions.entry(struct_names::stem(old)).or_insert_with_key(|stem| {
            struct_names::versions(old.context(), stem).filter(|version| !in_use.contains(version)).collect()
        });
        if !search.found.contains_key(&old) {
            search.try_each(old, candidates);
        }
    }
    search.found
}

struct Search<'a, 'c> {
    in_use: &'a FxHashSet<Type<'c>>,
    changing: FxHashSet<Type<'c>>,
    spaces: &'a SpaceMap,
    found: Pairs<'c>,
    taken: FxHashSet<Type<'c>>,
    steps_left: usize,
}

impl<'c> Search<'_, 'c> {
    fn try_each(&mut self, old: Type<'c>, candidates: &[Type<'c>]) {
        for &candidate in candidates {
            if self.steps_left == 0 {
                return;
            }
            if let Some(pairs) = self.pair_up(old, candidate) {
                self.taken.extend(pairs.values());
                return self.found.extend(pairs);
            }
        }
    }

    /// If `candidate` is what `old` maps to, gives the pairs of structs that this takes for granted.
    fn pair_up(&mut self, old: Type<'c>, candidate: Type<'c>) -> Option<Pairs<'c>> {
        let (mut pairs, mut taken) = (Pairs::default(), FxHashSet::default());
        let (mut pending, mut compared) = (vec![(old, candidate)], FxHashSet::default());
        while let Some((old, new)) = pending.pop() {
            self.steps_left = self.steps_left.checked_sub(1)?;
            let settled =
                if self.changing.contains(&old) { self.found.get(&old).or(pairs.get(&old)) } else { Some(&old) };
            if settled.is_some_and(|&settled| settled != new) {
                return None;
            }
            if settled.is_some() || !compared.insert((old, new)) {
                continue;
            }
            if !self.has_shape_for(old, new) {
                return None;
            }
            if old.is_identified_struct() {
                if self.in_use.contains(&new) || self.taken.contains(&new) || !taken.insert(new) {
                    return None;
                }
                pairs.insert(old, new);
            }
            pending.extend(old.subtypes().iter().copied().zip(new.subtypes().iter().copied()));
        }
        Some(pairs)
    }

    fn has_shape_for(&self, old: Type<'c>, new: Type<'c>) -> bool {
        if !old.is_same_kind(new) || old.subtypes().len() != new.subtypes().len() {
            false
        } else if let Some(space) = old.space() {
            new.space() == Some(self.spaces.get(space))
        } else if old.is_identified_struct() {
            old.is_packed() == new.is_packed() && struct_names::stem(old) == struct_names::stem(new)
        } else {
            old.with_subtypes(new.subtypes()) == new
        }
    }
}
