//! The generic pointers inside a type. A vector of them counts as one leaf, and so do all the elements of an array,
//! because they have to keep one type.

use crate::graph::post_order;
use crate::llvm::{Module, Type};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// An aggregate with more generic pointers, or deeper ones, is not followed. That bounds the recursion below.
const MOST_POINTERS: u64 = 256;
const DEEPEST_POINTER: u32 = 16;

#[derive(Clone, Copy, Default)]
struct Shape {
    leaves: u32,
    pointers: u64,
    depth: u32,
}

/// One generic pointer, or vector of them, in memory.
#[derive(Clone, Copy)]
pub struct Placed<'c> {
    pub leaf: u32,
    pub offset: u64,
    pub ty: Type<'c>,
}

pub struct Leaves<'a, 'c> {
    module: &'a Module<'c>,
    generic: u32,
    shapes: RefCell<FxHashMap<Type<'c>, Shape>>,
}

impl<'a, 'c> Leaves<'a, 'c> {
    pub fn new(module: &'a Module<'c>, generic: u32) -> Self {
        Self { module, generic, shapes: RefCell::default() }
    }

    fn shape(&self, root: Type<'c>) -> Shape {
        let mut shapes = self.shapes.borrow_mut();
        if let Some(&known) = shapes.get(&root) {
            return known;
        }
        for ty in post_order([root], |ty| ty.parts().filter(|part| !shapes.contains_key(part))) {
            let own = u32::from(ty.scalar_space() == Some(self.generic));
            let mut shape = Shape { leaves: own, pointers: own.into(), depth: 0 };
            let repeats = if ty.is_aggregate() && !ty.is_struct() { ty.length().max(1) } else { 1 };
            for part in ty.parts().filter_map(|part| shapes.get(&part)).filter(|part| part.leaves > 0) {
                shape.leaves = shape.leaves.saturating_add(part.leaves);
                shape.pointers = shape.pointers.saturating_add(part.pointers.saturating_mul(repeats));
                shape.depth = shape.depth.max(part.depth + 1);
            }
            shapes.insert(ty, shape);
        }
        shapes[&root]
    }

    pub fn is_too_large(&self, ty: Type<'c>) -> bool {
        let shape = self.shape(ty);
        shape.pointers > MOST_POINTERS || shape.depth > DEEPEST_POINTER
    }

    /// A type that `is_too_large` counts as one leaf.
    pub fn count(&self, ty: Type<'c>) -> u32 {
        match self.shape(ty).leaves {
            0 => 0,
            _ if self.is_too_large(ty) => 1,
            leaves => leaves,
        }
    }

    /// The first leaf of the field at `path`.
    pub fn first_in_field(&self, mut ty: Type<'c>, path: &[u32]) -> u32 {
        let mut first = 0;
        for &index in path {
            let (before, from_here) = ty.subtypes().split_at(if ty.is_struct() { index as usize } else { 0 });
            first += before.iter().map(|&field| self.count(field)).sum::<u32>();
            ty = from_here[0];
        }
        first
    }

    /// Whether one leaf stands for several places.
    pub fn has_array(&self, ty: Type<'c>) -> bool {
        let shape = self.shape(ty);
        shape.pointers != shape.leaves.into()
    }

    /// Each element of an aggregate with its first leaf.
    pub fn elements(&self, ty: Type<'c>) -> impl Iterator<Item = (Type<'c>, u32)> {
        ty.elements().scan(0, move |next, element| {
            let first = *next;
            *next += if ty.is_struct() { self.count(element) } else { 0 };
            Some((element, first))
        })
    }

    /// The type with each leaf in the space that `spaces` gives next.
    pub fn narrowed(&self, ty: Type<'c>, spaces: &mut impl Iterator<Item = u32>) -> Type<'c> {
        if self.count(ty) == 0 {
            ty
        } else if ty.is_aggregate() && !self.is_too_large(ty) {
            ty.with_parts(&ty.subtypes().iter().map(|&part| self.narrowed(part, spaces)).collect::<Vec<_>>())
        } else {
            spaces.next().filter(|&space| space != self.generic).map_or(ty, |space| ty.in_space(space))
        }
    }

    /// Where the pointers lie in memory, unless the type is too large or has no fixed size.
    pub fn placed(&self, ty: Type<'c>) -> Option<Vec<Placed<'c>>> {
        self.module.size_of(ty).filter(|_| !self.is_too_large(ty))?;
        let (mut pending, mut found) = (vec![Placed { leaf: 0, offset: 0, ty }], Vec::new());
        while let Some(part) = pending.pop() {
            if self.count(part.ty) > 0 && part.ty.is_aggregate() {
                for (index, (ty, leaf)) in (0..).zip(self.elements(part.ty)) {
                    let offset = part.offset.checked_add(self.module.offset_in(part.ty, index))?;
                    pending.push(Placed { leaf: part.leaf + leaf, offset, ty });
                }
            } else if self.count(part.ty) > 0 {
                found.push(part);
            }
        }
        found.reverse();
        Some(found)
    }
}
