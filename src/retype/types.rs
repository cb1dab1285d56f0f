//! Builds the new type for each type that mentions a moved address space.

use super::{Mentions, SpaceMap, struct_names};
use crate::Error;
use crate::cache::Memo;
use crate::graph::post_order;
use crate::llvm::Type;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::Cell;

/// The search for twins ends after this many steps for each part of a type. Failing on one long chain of structs again
/// and again would take quadratic time, and giving up only costs new structs.
const SEARCH_EFFORT: usize = 32;

/// The new type for each of a set of types. Until `name_structs` runs, building it changes nothing that can be seen.
#[derive(Clone)]
pub struct TypeMap<'c> {
    new_types: Memo<Type<'c>, Type<'c>>,
    /// The named structs that change, by name.
    named_structs: Vec<Type<'c>>,
}

impl<'c> TypeMap<'c> {
    /// `types` includes the subtypes of its members.
    pub fn new(types: &FxHashSet<Type<'c>>, spaces: &SpaceMap) -> Self {
        let mut moved = Mentions::new(|space| spaces.moves(space));
        let changing: FxHashSet<Type> = types.iter().copied().filter(|&ty| moved.in_type(ty)).collect();
        let changing_parts = |ty: Type<'c>| ty.subtypes().iter().copied().filter(|part| changing.contains(part));
        let mut named_structs: Vec<Type> =
            changing.iter().copied().filter(|ty| ty.is_identified_struct() && !ty.struct_name().is_empty()).collect();
        named_structs.sort_by_cached_key(|ty| ty.struct_name());

        let mut twins = Twins {
            in_module: types,
            changing: &changing,
            spaces,
            found: Default::default(),
            taken: Default::default(),
            steps_left: Cell::new(SEARCH_EFFORT * changing.iter().map(|ty| 1 + ty.subtypes().len()).sum::<usize>()),
        };
        for &old in &named_structs {
            twins.find_for(old);
        }
        let mut map = Self { new_types: Memo::default(), named_structs };
        types.iter().for_each(|&ty| map.new_types.insert(ty, twins.found.get(&ty).copied().unwrap_or(ty)));

        // Structs start without a body, which breaks the cycles that typed pointers allow.
        let mut fresh = post_order(changing.iter().copied(), changing_parts);
        fresh.retain(|ty| ty.is_identified_struct() && !twins.found.contains_key(ty));
        fresh.iter().for_each(|&old| map.new_types.insert(old, old.context().new_struct()));
        let structural = |ty: &Type| !ty.is_identified_struct();
        for old in post_order(changing.iter().copied().filter(structural), |ty| changing_parts(ty).filter(structural)) {
            let new = old.with_subtypes(&map.new_subtypes(old));
            map.new_types.insert(old, old.space().map_or(new, |space| new.in_space(spaces.get(space))));
        }
        // Outer structs first: LLVM 20 searches each new body for cycles, and stops at structs that have none yet.
        for &old in fresh.iter().rev() {
            map.get(old).set_struct_body(&map.new_subtypes(old), old.is_packed());
        }
        map
    }

    fn new_subtypes(&self, ty: Type<'c>) -> Vec<Type<'c>> {
        ty.subtypes().iter().map(|&part| self.get(part)).collect()
    }

    #[inline]
    pub fn get(&self, ty: Type<'c>) -> Type<'c> {
        self.new_types.get(ty).unwrap_or(ty)
    }

    /// Gives each new struct the name of the old one.
    pub fn name_structs(&self) {
        self.named_structs.iter().for_each(|&old| struct_names::hand_over(old, self.get(old)));
    }
}

/// Maps a single type. The old structs keep their names, and a module that is mapped alike gets the same new ones.
pub fn map_one_type<'c>(ty: Type<'c>, remap: &mut dyn FnMut(u32) -> u32) -> Result<Type<'c>, Error> {
    let mut seen = Mentions::new(|_| false);
    seen.in_type(ty);
    let mut spaces = SpaceMap::default();
    spaces.ask(seen.spaces().iter().copied(), remap)?;
    let map = TypeMap::new(&seen.types().collect(), &spaces);
    map.named_structs.iter().for_each(|&old| struct_names::name_as_sibling(old, map.get(old)));
    Ok(map.get(ty))
}

/// Finds the structs that an earlier run built for the same purpose. Reusing them gives modules that shared a struct
/// the same new one, and keeps the context from growing.
struct Twins<'a, 'c> {
    in_module: &'a FxHashSet<Type<'c>>,
    changing: &'a FxHashSet<Type<'c>>,
    spaces: &'a SpaceMap,
    found: FxHashMap<Type<'c>, Type<'c>>,
    taken: FxHashSet<Type<'c>>,
    steps_left: Cell<usize>,
}

impl<'c> Twins<'_, 'c> {
    fn find_for(&mut self, old: Type<'c>) {
        if let Some(pairs) = struct_names::siblings(old).find_map(|sibling| self.pair_up(old, sibling)) {
            self.taken.extend(pairs.values());
            self.found.extend(pairs);
        }
    }

    /// If `candidate` is what `old` maps to, gives the pairs of structs that this takes for granted.
    fn pair_up(&self, old: Type<'c>, candidate: Type<'c>) -> Option<FxHashMap<Type<'c>, Type<'c>>> {
        let (mut pairs, mut taken) = (FxHashMap::default(), FxHashSet::default());
        let (mut pending, mut compared) = (vec![(old, candidate)], FxHashSet::default());
        while let Some((old, new)) = pending.pop() {
            self.steps_left.set(self.steps_left.get().checked_sub(1)?);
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
                if self.in_module.contains(&new) || self.taken.contains(&new) || !taken.insert(new) {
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
            new.is_identified_struct() && old.is_packed() == new.is_packed() && struct_names::are_siblings(old, new)
        } else {
            old.with_subtypes(new.subtypes()) == new
        }
    }
}
