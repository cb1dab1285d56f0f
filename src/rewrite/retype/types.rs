//! Builds the new type for each type that mentions a moved address space.

use super::struct_names::{Namer, spelled_by_other_modules};
use super::{SpaceMap, struct_reuse};
use crate::Error;
use crate::cache::Memo;
use crate::graph::{Reach, post_order};
use crate::llvm::{Module, Shape, Type, Value, hot, version};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

/// The new spaces whose pointers differ from the old ones, and go through the generic space where that would show.
#[derive(Default)]
pub struct ViaGeneric {
    pub generic: u32,
    /// Memory and aggregates hold these as generic pointers, and numbers are made of those.
    pub held: Vec<u32>,
    /// In these, the old `null` becomes a cast of the generic one.
    pub with_other_null: Vec<u32>,
}

/// Rebuilds the constant expressions that need more than new parts. It gets the old one, its new parts, its new type and
/// the new type that it steps through.
pub type ExpressionRule<'a, 'c> = &'a dyn Fn(Value<'c>, &[Value<'c>], Type<'c>, Option<Type<'c>>) -> Option<Value<'c>>;

/// The new type for each type that it is asked about. Until `name_structs` runs, that changes nothing that can be seen.
pub struct TypeMap<'a, 'c> {
    spaces: &'a SpaceMap,
    pub via_generic: Option<&'a ViaGeneric>,
    pub expression_rule: Option<ExpressionRule<'a, 'c>>,
    new_types: Memo<Type<'c>, Type<'c>>,
    plain_pointer: Option<Type<'c>>,
    /// The space of each pointer type that was met.
    spaces_met: SmallVec<[u32; 16]>,
    changed_structs: Vec<Type<'c>>,
}

impl<'a, 'c> TypeMap<'a, 'c> {
    #[inline(always)]
    pub fn new(spaces: &'a SpaceMap) -> Self {
        Self {
            spaces,
            via_generic: None,
            expression_rule: None,
            new_types: Memo::EMPTY,
            plain_pointer: None,
            spaces_met: SmallVec::new(),
            changed_structs: Vec::new(),
        }
    }

    /// Takes the structs that an earlier run built for the same purpose, unless they are `in_use` already. Call it first.
    pub fn reuse_structs(&mut self, in_use: &FxHashSet<Type<'c>>) {
        for (old, new) in struct_reuse::find(in_use, self.spaces) {
            self.new_types.insert(old, new);
            self.changed_structs.push(old);
        }
    }

    #[inline(always)]
    pub fn get(&mut self, ty: Type<'c>) -> Type<'c> {
        self.get_at_depth(ty, 0)
    }

    #[inline(always)]
    fn get_at_depth(&mut self, ty: Type<'c>, depth: usize) -> Type<'c> {
        match self.new_types.get(ty) {
            Some(new) => new,
            None => hot(move || self.map_with_parts(ty, depth)),
        }
    }

    /// Makes `old` become `new`, whatever the spaces in it. Call it first.
    pub fn replace(&mut self, old: Type<'c>, new: Type<'c>) {
        self.new_types.insert(old, new);
    }

    /// The type in which memory holds a value of the new type `ty`.
    pub fn held(&self, ty: Type<'c>) -> Type<'c> {
        let via_generic = self
            .via_generic
            .filter(|via_generic| ty.scalar_space().is_some_and(|space| via_generic.held.contains(&space)));
        via_generic.map_or(ty, |via_generic| ty.in_space(via_generic.generic))
    }

    /// `ptr`, if it was met and stays.
    pub fn plain_pointer(&self) -> Option<Type<'c>> {
        self.plain_pointer
    }

    /// Each type that was met, with its new one.
    pub fn entries(&self) -> impl Iterator<Item = (Type<'c>, Type<'c>)> {
        self.new_types.entries()
    }

    /// The spaces in those types, in ascending order. Reused structs do not count.
    pub fn spaces_met(&mut self) -> &[u32] {
        self.spaces_met.sort_unstable();
        self.spaces_met.dedup();
        &self.spaces_met
    }

    /// The moves of those spaces, for a map with few rows.
    #[inline(always)]
    #[allow(clippy::manual_contains, reason = "it unrolls into much code for a few items")]
    pub fn moves_met(&self) -> Vec<(u32, u32)> {
        let mut moves = Vec::with_capacity(self.spaces_met.len());
        for (from, to) in self.spaces.all_moves() {
            if self.spaces_met.iter().any(|&met| met == from) {
                moves.push((from, to));
            }
        }
        moves
    }

    fn is_mapped(&self, ty: Type<'c>) -> bool {
        self.new_types.get(ty).is_some()
    }

    /// For a type that is not mapped yet. Most are small, and this is the short way for those.
    #[inline(always)]
    fn map_with_parts(&mut self, ty: Type<'c>, depth: usize) -> Type<'c> {
        const DEEPEST: usize = 8;
        const MOST_PARTS: usize = 16;
        let shape = ty.shape();
        if shape.is_identified_struct() || depth == DEEPEST || shape.subtypes().len() > MOST_PARTS {
            return self.map_graph(ty);
        }
        let (mut parts, mut has_same_parts) = ([ty; MOST_PARTS], true);
        for (new, &old) in parts.iter_mut().zip(shape.subtypes()) {
            *new = self.get_at_depth(old, depth + 1);
            has_same_parts &= *new == old;
        }
        self.rebuild(ty, &shape, &parts[..shape.subtypes().len()], has_same_parts)
    }

    /// For a type that is no identified struct.
    #[inline(always)]
    fn rebuild(&mut self, old: Type<'c>, shape: &Shape<'c>, parts: &[Type<'c>], has_same_parts: bool) -> Type<'c> {
        let new = match shape.space() {
            None if self.via_generic.is_some() => self.with_held_parts(old, parts),
            None if has_same_parts => old,
            None => old.with_subtypes(parts),
            Some(space) => {
                self.spaces_met.push(space);
                match (self.spaces.get(space), parts) {
                    (target, &[pointee]) => self.held(pointee).pointer_in(target),
                    (target, _) if target != space => shape.context.pointer_type(target),
                    (0, _) => *self.plain_pointer.insert(old),
                    _ => old,
                }
            }
        };
        self.new_types.insert(old, new);
        new
    }

    #[cold]
    fn with_held_parts(&self, old: Type<'c>, parts: &[Type<'c>]) -> Type<'c> {
        let is_in_registers = old.is_function() || old.is_vector();
        old.with_parts(
            &parts.iter().map(|&part| if is_in_registers { part } else { self.held(part) }).collect::<Vec<_>>(),
        )
    }

    fn new_parts(&self, ty: Type<'c>) -> SmallVec<[Type<'c>; 16]> {
        ty.subtypes().iter().map(|&part| self.new_types.get(part).expect("parts are mapped first")).collect()
    }

    /// Maps any type and all that it holds. With typed pointers that may include itself.
    #[cold]
    #[inline(never)]
    fn map_graph(&mut self, root: Type<'c>) -> Type<'c> {
        let unmapped_parts = |ty: Type<'c>| ty.subtypes().iter().copied().filter(|&part| !self.is_mapped(part));
        let mut order = post_order([root], unmapped_parts);
        if version::MAY_HAVE_TYPED_POINTERS {
            // In a cycle the order above may put a type ahead of its parts, which only a struct can bear.
            let (structs, others): (Vec<Type>, Vec<Type>) = order.iter().partition(|ty| ty.is_identified_struct());
            order = post_order(others, |ty| unmapped_parts(ty).filter(|part| !part.is_identified_struct()));
            order.extend(structs);
        }

        let mut moved = Reach::default();
        let mut changes = |ty: Type<'c>| {
            moved.from(ty, |ty, parts| match self.new_types.get(ty) {
                Some(new) => new != ty || self.held(new) != ty,
                None => {
                    parts.extend(ty.subtypes());
                    ty.space().is_some_and(|space| self.spaces.moves(space)) || self.held(ty) != ty
                }
            })
        };
        let structs: Vec<_> =
            order.iter().filter(|ty| ty.is_identified_struct()).map(|&ty| (ty, changes(ty))).collect();
        for (old, changes) in structs {
            self.new_types.insert(old, if changes { old.context().new_struct() } else { old });
            self.changed_structs.extend(changes.then_some(old));
        }

        let mut without_body = Vec::new();
        for ty in order {
            if ty.is_identified_struct() {
                without_body.push(ty);
                continue;
            }
            // From LLVM 21 a parameter's struct must have its body.
            if ty.is_function() {
                self.set_bodies(&mut without_body);
            }
            let parts = self.new_parts(ty);
            self.rebuild(ty, &ty.shape(), &parts, *parts == *ty.subtypes());
        }
        self.set_bodies(&mut without_body);
        self.get(root)
    }

    /// Outer structs go first: LLVM 20 searches each new body for cycles, and stops at structs that have none yet.
    fn set_bodies(&mut self, inner_first: &mut Vec<Type<'c>>) {
        for old in inner_first.drain(..).rev() {
            let new = self.get(old);
            if new != old {
                let fields: SmallVec<[Type; 16]> =
                    self.new_parts(old).into_iter().map(|field| self.held(field)).collect();
                new.set_struct_body(&fields, old.is_packed());
            }
        }
    }

    /// Each named struct that changes, with its new version, by name.
    #[cold]
    fn named_structs(&mut self) -> Vec<(Type<'c>, Type<'c>)> {
        let mut named = std::mem::take(&mut self.changed_structs);
        named.retain(|ty| !ty.struct_name().is_empty());
        named.sort_by_cached_key(|ty| ty.struct_name());
        named.into_iter().map(|old| (old, self.get(old))).collect()
    }

    /// Gives each new struct the name of the old one, unless another module may rely on the name of either.
    #[inline(always)]
    pub(super) fn name_structs(&mut self, module: &Module<'c>) {
        if !self.changed_structs.is_empty() {
            self.name_changed_structs(module);
        }
    }

    #[cold]
    fn name_changed_structs(&mut self, module: &Module<'c>) {
        let (mut namer, spelled) = (Namer::default(), spelled_by_other_modules(module));
        for (old, new) in self.named_structs() {
            if spelled.as_ref().is_none_or(|spelled| spelled.contains(&old) || spelled.contains(&new)) {
                namer.name_as_version(old, new);
            } else {
                namer.hand_over(old, new);
            }
        }
    }
}

/// Maps a single type. The old structs keep their names, and a module that is mapped alike gets the same new ones.
pub fn map_one_type<'c>(ty: Type<'c>, remap: &mut dyn FnMut(u32) -> u32) -> Result<Type<'c>, Error> {
    let (identity, mut spaces) = (SpaceMap::default(), SpaceMap::default());
    let mut seen = TypeMap::new(&identity);
    seen.get(ty);
    spaces.ask(seen.spaces_met().iter().copied(), remap)?;

    let (mut map, mut namer) = (TypeMap::new(&spaces), Namer::default());
    map.reuse_structs(&seen.entries().map(|(part, _)| part).collect());
    let new = map.get(ty);
    map.named_structs().into_iter().for_each(|(old, new)| namer.name_as_version(old, new));
    Ok(new)
}
