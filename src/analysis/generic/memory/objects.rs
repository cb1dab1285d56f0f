//! The memory whose every access may be known, and the places in it that can hold a pointer.

use super::super::Origin;
use crate::llvm::{Module, Type, Value};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::rc::Rc;

pub type CellId = u32;

/// A type with more pointers, or deeper ones, is not followed. That bounds the recursion below.
const MOST_POINTERS: usize = 4096;
const DEEPEST_POINTER: u32 = 32;

/// In an object of up to this size, each aligned word is a cell. An unknown index may seem to lead to any of them, and
/// some front ends declare no more than a size.
const MOST_BYTES_IN_WORDS: u64 = 512;

pub struct Object<'c> {
    /// The alloca, the parameter or the variable.
    pub value: Value<'c>,
    pub size: u64,
    /// In the order of their offsets.
    pub cells: Range<CellId>,
    /// Whether nobody may write to it.
    pub is_constant: bool,
    pub has_escaped: bool,
}

pub struct Cell {
    pub offset: u64,
    pub size: u64,
    /// What it holds, apart from what the followed stores of generic pointers put there.
    pub start: Origin,
    pub is_read_elsewhere: bool,
    pub is_declared: bool,
    pub is_cleared: bool,
    pub is_in_table: bool,
}

/// A pointer in any space, or a word that might hold one.
#[derive(Clone, Copy)]
pub struct Field {
    pub offset: u64,
    pub size: u64,
}

/// Where the pointers lie in each type.
pub struct Layouts<'a, 'c> {
    module: &'a Module<'c>,
    word: u64,
    known: FxHashMap<Type<'c>, Option<Rc<[Field]>>>,
}

impl<'a, 'c> Layouts<'a, 'c> {
    /// A generic pointer has `word` bytes.
    pub fn new(module: &'a Module<'c>, word: u64) -> Self {
        Self { module, word, known: FxHashMap::default() }
    }

    /// In order. Gives `None` for a type that has too many, has a vector of them, or has no fixed size.
    pub fn pointers_in(&mut self, ty: Type<'c>) -> Option<Rc<[Field]>> {
        self.within(ty, DEEPEST_POINTER)
    }

    fn within(&mut self, ty: Type<'c>, depth: u32) -> Option<Rc<[Field]>> {
        if let Some(known) = self.known.get(&ty) {
            return known.clone();
        }
        let found = depth.checked_sub(1).and_then(|depth| self.list(ty, depth)).map(Rc::from);
        self.known.insert(ty, found.clone());
        found
    }

    fn list(&mut self, ty: Type<'c>, depth: u32) -> Option<Vec<Field>> {
        if ty.space().is_some() {
            return Some(vec![Field { offset: 0, size: self.module.size_of(ty)? }]);
        } else if !ty.is_aggregate() {
            return (ty.scalar_space().is_none() && ty.extension_name().is_empty()).then(Vec::new);
        }
        self.module.size_of(ty)?;
        let mut found = Vec::new();
        for (index, element) in (0..).zip(ty.elements()) {
            let inner = self.within(element, depth).filter(|inner| found.len() + inner.len() <= MOST_POINTERS)?;
            if inner.is_empty() && !ty.is_struct() {
                break;
            }
            let start = self.module.offset_in(ty, index);
            found.extend(inner.iter().map(|field| Field { offset: start + field.offset, ..*field }));
        }
        Some(found)
    }

    /// The cells of an object of this type, if it is worth following. One of numbers alone is so if it `may_be_untyped`.
    pub fn cells_for(&mut self, ty: Type<'c>, may_be_untyped: bool) -> Option<Vec<Field>> {
        let (pointers, size, word) = (self.pointers_in(ty)?, self.module.size_of(ty)?, self.word);
        let mut cells = pointers.to_vec();
        if size <= MOST_BYTES_IN_WORDS && (may_be_untyped || !cells.is_empty()) {
            let is_free = |&offset: &u64| {
                pointers
                    .iter()
                    .all(|pointer| pointer.offset + pointer.size <= offset || offset + word <= pointer.offset)
            };
            cells.extend(
                (0..size / word).map(|at| at * word).filter(is_free).map(|offset| Field { offset, size: word }),
            );
            cells.sort_unstable_by_key(|cell| cell.offset);
        }
        Some(cells).filter(|cells| !cells.is_empty())
    }
}
