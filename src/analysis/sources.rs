//! Follows pointers in some *special* spaces back to the ordinary space that they come from.
//!
//! ```text
//! %a = addrspacecast ptr %p to ptr addrspace(11)    Space(0)
//! %b = select %c, %a, null                          Space(0), and may be null
//! %d = getelementptr i8, %b, 8                      Space(0): there is nothing this close to null
//! %e = getelementptr i8, %b, %n                     Mixed: %n may be the address of anything
//! ```

use super::{Flow, flow_of};
use crate::cache::Memo;
use crate::llvm::{Function, Module, Place, Value, ValueKind};
use crate::target::Target;
use std::ops::{Index, Range, RangeInclusive};

/// Most accesses go straight back to a collected pointer, and following them this far finds that without a search.
const QUICK_STEPS: usize = 6;

/// A space with no object at address 0 has none on its first page either. This many offsets, each below this many bytes,
/// cannot leave that page.
const MOST_OFFSETS_FROM_NULL: u8 = 4;
const SMALL_OFFSET: u64 = 1024;

/// Where a pointer may come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// Only null, undef or poison.
    Nothing,
    Space(u32),
    /// Several ordinary spaces, a special one, or a number.
    Mixed,
}

impl Source {
    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, only) | (only, Self::Nothing) => only,
            _ if self == other => self,
            _ => Self::Mixed,
        }
    }
}

pub struct Pointer<'c> {
    pub value: Value<'c>,
    /// `Opaque` or `Blank` where the search ends.
    pub flow: Flow,
    pub source: Source,
    /// If it may come from null, the most offsets that lie between.
    offsets_from_null: Option<u8>,
    /// Where its inputs start in `Pointers::inputs`.
    first_input: u32,
}

impl Pointer<'_> {
    /// The operands that it is made from.
    pub fn operands(&self) -> Range<u32> {
        match &self.flow {
            Flow::Opaque | Flow::Blank => 0..0,
            Flow::Merge(operands) => operands.clone(),
            _ => 0..1,
        }
    }
}

/// The pointers behind the addresses of one function, by number.
pub struct Pointers<'a, 'c> {
    module: &'a Module<'c>,
    target: Target<'a, 'c>,
    function: Function<'c>,
    special: &'a RangeInclusive<u32>,
    pointers: Vec<Pointer<'c>>,
    numbers: Memo<Value<'c>, u32>,
    inputs: Vec<u32>,
}

impl<'c> Index<u32> for Pointers<'_, 'c> {
    type Output = Pointer<'c>;

    fn index(&self, id: u32) -> &Pointer<'c> {
        &self.pointers[id as usize]
    }
}

impl<'a, 'c> Pointers<'a, 'c> {
    pub fn new(module: &'a Module<'c>, function: Function<'c>, special: &'a RangeInclusive<u32>) -> Self {
        let (pointers, numbers, inputs) = Default::default();
        Self { module, target: Target::of(module), function, special, pointers, numbers, inputs }
    }

    pub fn count(&self) -> u32 {
        self.pointers.len() as u32
    }

    pub fn inputs(&self, id: u32) -> &[u32] {
        &self.inputs[self[id].first_input as usize..][..self[id].operands().len()]
    }

    /// What is known of a pointer before its inputs are.
    fn describe(&self, value: Value<'c>) -> Pointer<'c> {
        let pointer =
            |flow, source, offsets_from_null| Pointer { value, flow, source, offsets_from_null, first_input: 0 };
        let Some(space) = value.ty().space() else { return pointer(Flow::Opaque, Source::Mixed, None) };
        let is_null = || value.kind() == ValueKind::Null;
        if !self.special.contains(&space) {
            // Only in space 0 would lifting make an access through null undefined.
            let source = if self.target.peculiarity(space).is_some() { Source::Mixed } else { Source::Space(space) };
            return pointer(Flow::Opaque, source, (space == 0 && is_null()).then_some(0));
        }
        match flow_of(value) {
            Flow::SpaceCast if self.target.peculiarity(space).is_some() => pointer(Flow::Opaque, Source::Mixed, None),
            flow @ (Flow::BitCast | Flow::SpaceCast | Flow::Gep | Flow::Freeze) => pointer(flow, Source::Nothing, None),
            Flow::Merge(inputs) if !inputs.is_empty() && !value.is_constant() => {
                pointer(Flow::Merge(inputs), Source::Nothing, None)
            }
            Flow::Blank if !is_null() => pointer(Flow::Blank, Source::Nothing, None),
            Flow::Blank if !self.null_may_be_object(space) => pointer(Flow::Blank, Source::Nothing, Some(0)),
            _ => pointer(Flow::Opaque, Source::Mixed, None),
        }
    }

    fn null_may_be_object(&self, space: u32) -> bool {
        self.target.zero_may_be_object(space)
            || self.function.holder().has_attribute(Place::FUNCTION, "null_pointer_is_valid")
    }

    fn is_hopeless(&self, mut value: Value<'c>) -> bool {
        for _ in 0..QUICK_STEPS {
            if self.numbers.get(value).is_some() {
                break;
            }
            let pointer = self.describe(value);
            match pointer.operands().next() {
                Some(first) => value = value.operand(first),
                None => return pointer.source == Source::Mixed,
            }
        }
        false
    }

    fn number_or_add(&mut self, value: Value<'c>) -> u32 {
        self.numbers.get(value).unwrap_or_else(|| {
            self.numbers.insert(value, self.count());
            self.pointers.push(self.describe(value));
            self.count() - 1
        })
    }

    /// Adds an address with all that lies behind it, unless it plainly comes from a special space.
    pub fn add(&mut self, address: Value<'c>) -> Option<u32> {
        if self.is_hopeless(address) {
            return None;
        }
        let (mut next, id) = (self.pointers.len(), self.number_or_add(address));
        while let Some(pointer) = self.pointers.get_mut(next) {
            pointer.first_input = self.inputs.len() as u32;
            let value = pointer.value;
            for index in pointer.operands() {
                let input = self.number_or_add(value.operand(index));
                self.inputs.push(input);
            }
            next += 1;
        }
        Some(id)
    }

    /// Sources flow forwards, and what is known of each pointer changes only a few times.
    pub fn find_sources(&mut self) {
        // Each pointer's users form a list: an entry holds a user and the next entry.
        let (mut first_entries, mut entries) = (vec![None; self.pointers.len()], Vec::with_capacity(self.inputs.len()));
        for user in 0..self.count() {
            for &input in self.inputs(user) {
                entries.push((user, first_entries[input as usize].replace(entries.len() as u32)));
            }
        }
        let mut pending: Vec<u32> = (0..self.count()).filter(|&id| self[id].operands().is_empty()).collect();
        while let Some(id) = pending.pop() {
            let mut next = first_entries[id as usize];
            while let Some(entry) = next {
                let user;
                (user, next) = entries[entry as usize];
                if self.pass_on(id, user) {
                    pending.push(user);
                }
            }
        }
    }

    /// Says whether the user learns anything.
    fn pass_on(&mut self, input: u32, user: u32) -> bool {
        let (mut source, mut offsets_from_null) = (self[input].source, self[input].offsets_from_null);
        if let Some(offsets) = offsets_from_null {
            offsets_from_null = self.offsets_after(&self[user], offsets);
            source = if offsets_from_null.is_some() { source } else { Source::Mixed };
        }
        let user = &mut self.pointers[user as usize];
        let old = (user.source, user.offsets_from_null);
        (user.source, user.offsets_from_null) = (old.0.or(source), old.1.max(offsets_from_null));
        old != (user.source, user.offsets_from_null)
    }

    /// How far `user` may be from null, if an input is `offsets` away. Gives `None` if it may be an object's address.
    fn offsets_after(&self, user: &Pointer<'c>, offsets: u8) -> Option<u8> {
        match user.flow {
            // What else uses a freeze would get its lifted copy cast back, and a cast of null need not be null.
            Flow::Freeze => None,
            Flow::Gep => match user.value.as_gep()?.constant_offset(self.module)? {
                0 => Some(offsets),
                1..SMALL_OFFSET => Some(offsets + 1).filter(|&offsets| offsets <= MOST_OFFSETS_FROM_NULL),
                _ => None,
            },
            _ => Some(offsets),
        }
    }
}
