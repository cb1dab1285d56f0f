//! Follows addresses back to where they come from.

use crate::llvm::{Opcode, Value, ValueKind};
use rustc_hash::FxHashMap;
use std::ops::{Index, Range, RangeInclusive};

/// Most accesses go straight back to a collected pointer, and following them this far finds that without a search.
const QUICK_STEPS: usize = 6;

/// Where a pointer may come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// Only null, undef or poison.
    Nothing,
    Space(u32),
    /// Several ordinary spaces, or a special one.
    Mixed,
}

impl Source {
    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, one) | (one, Self::Nothing) => one,
            _ if self == other => self,
            _ => Self::Mixed,
        }
    }
}

pub struct Pointer<'c> {
    pub value: Value<'c>,
    /// The operands that it is made from. Where the search ends there are none.
    pub operands: Range<u32>,
    pub source: Source,
    /// Where its inputs start in `Pointers::inputs`.
    first_input: usize,
}

/// The pointers behind the addresses of one function, by number.
pub struct Pointers<'a, 'c> {
    special: &'a RangeInclusive<u32>,
    pointers: Vec<Pointer<'c>>,
    numbers: FxHashMap<Value<'c>, usize>,
    inputs: Vec<usize>,
}

impl<'c> Index<usize> for Pointers<'_, 'c> {
    type Output = Pointer<'c>;

    fn index(&self, id: usize) -> &Pointer<'c> {
        &self.pointers[id]
    }
}

impl<'a, 'c> Pointers<'a, 'c> {
    pub fn new(special: &'a RangeInclusive<u32>) -> Self {
        let (pointers, numbers, inputs) = Default::default();
        Self { special, pointers, numbers, inputs }
    }

    pub fn count(&self) -> usize {
        self.pointers.len()
    }

    pub fn inputs(&self, id: usize) -> &[usize] {
        &self.inputs[self[id].first_input..][..self[id].operands.len()]
    }

    /// The operands that a pointer is made from, or else where it comes from.
    fn step(&self, pointer: Value) -> Result<Range<u32>, Source> {
        use Opcode::*;
        let space = pointer.ty().space().ok_or(Source::Mixed)?;
        if !self.special.contains(&space) {
            return Err(Source::Space(space));
        }
        match pointer.operation() {
            Some(LLVMGetElementPtr) if is_number_as_address(pointer) => Err(Source::Mixed),
            Some(LLVMBitCast | LLVMAddrSpaceCast | LLVMGetElementPtr | LLVMFreeze) => Ok(0..1),
            Some(LLVMSelect) if !pointer.is_constant() => Ok(1..3),
            Some(LLVMPHI) if pointer.operand_count() > 0 => Ok(0..pointer.operand_count()),
            _ if matches!(pointer.kind(), ValueKind::Null | ValueKind::Undef | ValueKind::Poison) => {
                Err(Source::Nothing)
            }
            _ => Err(Source::Mixed),
        }
    }

    fn is_hopeless(&self, mut pointer: Value<'c>) -> bool {
        for _ in 0..QUICK_STEPS {
            match self.step(pointer) {
                _ if self.numbers.contains_key(&pointer) => break,
                Ok(operands) => pointer = pointer.operand(operands.start),
                Err(source) => return source == Source::Mixed,
            }
        }
        false
    }

    fn number_or_add(&mut self, value: Value<'c>) -> usize {
        *self.numbers.entry(value).or_insert_with(|| {
            self.pointers.push(Pointer { value, operands: 0..0, source: Source::Nothing, first_input: 0 });
            self.pointers.len() - 1
        })
    }

    /// Adds an address with all that lies behind it, unless it plainly comes from a special space.
    pub fn add(&mut self, address: Value<'c>) -> Option<usize> {
        if self.is_hopeless(address) {
            return None;
        }
        let (mut next, id) = (self.count(), self.number_or_add(address));
        while let Some(&Pointer { value, .. }) = self.pointers.get(next) {
            let (step, first_input) = (self.step(value), self.inputs.len());
            let (operands, source) = (step.clone().unwrap_or(0..0), step.err().unwrap_or(Source::Nothing));
            for index in operands.clone() {
                let input = self.number_or_add(value.operand(index));
                self.inputs.push(input);
            }
            self.pointers[next] = Pointer { value, operands, source, first_input };
            next += 1;
        }
        Some(id)
    }

    /// Sources flow forwards, and that of each pointer changes at most twice.
    pub fn find_sources(&mut self) {
        // Each pointer's users form a list: an entry holds a user and the next entry.
        let (mut first_entries, mut entries) = (vec![None; self.count()], Vec::with_capacity(self.inputs.len()));
        for user in 0..self.count() {
            for &input in self.inputs(user) {
                entries.push((user, first_entries[input].replace(entries.len())));
            }
        }
        let mut pending: Vec<usize> = (0..self.count()).filter(|&id| self[id].source != Source::Nothing).collect();
        while let Some(id) = pending.pop() {
            for entry in std::iter::successors(first_entries[id], |&entry| entries[entry].1) {
                let (user, _) = entries[entry];
                let new = self[user].source.or(self[id].source);
                if std::mem::replace(&mut self.pointers[user].source, new) != new {
                    pending.push(user);
                }
            }
        }
    }
}

/// An offset from null that is only known at run time may be any address. In space 0 the access would be undefined.
fn is_number_as_address(gep: Value) -> bool {
    !gep.operands().skip(1).all(Value::is_constant) && gep.operand(0).behind_bitcasts().kind() == ValueKind::Null
}
