//! Follows pointers in some *special* spaces back to the ordinary space that they come from.
//!
//! ```text
//! %a = addrspacecast ptr %p to ptr addrspace(11)    Space(0)
//! %b = select %c, %a, null                          Space(0), and may be null
//! %d = getelementptr i8, %b, 8                      Space(0): there is nothing this close to null
//! %e = getelementptr i8, %b, %n                     Mixed: %n may be the address of anything
//! ```

use super::{Flow, Source, flow_of, trail};
use crate::llvm::{Function, Module, Place, Value, ValueKind};
use crate::targets::Target;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::ops::{Index, Range, RangeInclusive};

/// Most accesses go straight back to a collected pointer, and following them this far finds that without a search.
const QUICK_STEPS: usize = 6;

/// A space with no object at address 0 has none on its first page either. This many offsets, each below this many bytes,
/// cannot leave that page.
const MOST_OFFSETS_FROM_NULL: u8 = 4;
const SMALL_OFFSET: u64 = 1024;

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

impl<'c> Pointer<'c> {
    fn mixed(value: Value<'c>) -> Self {
        Self { value, flow: Flow::Opaque, source: Source::Mixed, offsets_from_null: None, first_input: 0 }
    }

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
    numbers: FxHashMap<Value<'c>, u32>,
    inputs: Vec<u32>,
    index_widths: SmallVec<[(u32, Option<u32>); 8]>,
}

impl<'c> Index<u32> for Pointers<'_, 'c> {
    type Output = Pointer<'c>;

    fn index(&self, id: u32) -> &Pointer<'c> {
        &self.pointers[id as usize]
    }
}

impl<'a, 'c> Pointers<'a, 'c> {
    pub fn new(module: &'a Module<'c>, function: Function<'c>, special: &'a RangeInclusive<u32>) -> Self {
        let (pointers, numbers, inputs, index_widths) = Default::default();
        Self { module, target: Target::of(module), function, special, pointers, numbers, inputs, index_widths }
    }

    pub fn count(&self) -> u32 {
        self.pointers.len() as u32
    }

    pub fn inputs(&self, id: u32) -> &[u32] {
        &self.inputs[self[id].first_input as usize..][..self[id].operands().len()]
    }

    /// The index width of a space, unless its pointers are more than addresses.
    fn index_bits(&mut self, space: u32) -> Option<u32> {
        if let Some(&(_, bits)) = self.index_widths.iter().find(|&&(known, _)| known == space) {
            return bits;
        }
        let bits = self.target.plain_layout(space).map(|[_, index_bits, ..]| index_bits);
        if self.index_widths.len() < self.index_widths.inline_size() {
            self.index_widths.push((space, bits));
        }
        bits
    }

    /// What is known of a pointer before its inputs are.
    fn describe(&mut self, value: Value<'c>) -> Pointer<'c> {
        let pointer =
            |flow, source, offsets_from_null| Pointer { value, flow, source, offsets_from_null, first_input: 0 };
        let mixed = Pointer::mixed(value);
        let Some(space) = value.ty().space() else { return mixed };
        if !self.special.contains(&space) {
            // Only in space 0 would lifting make an access through null undefined.
            let start = trail(value, Flow::only_offsets).take(QUICK_STEPS).last();
            return match start.filter(|start| space == 0 && start.kind() == ValueKind::Null) {
                Some(null) if null == value => pointer(Flow::Opaque, Source::Space(0), Some(0)),
                Some(_) => mixed,
                None => pointer(Flow::Opaque, Source::Space(space), None),
            };
        }
        match flow_of(value) {
            Flow::SpaceCast => {
                // Offsets that wrap around in a narrow space would not in a wider one.
                let before = value.operand(0).ty().space().and_then(|source| self.index_bits(source));
                let is_same_address = before.is_some() && before <= self.index_bits(space);
                if is_same_address { pointer(Flow::SpaceCast, Source::Nothing, None) } else { mixed }
            }
            flow @ (Flow::BitCast | Flow::Gep | Flow::Freeze) => pointer(flow, Source::Nothing, None),
            Flow::Merge(inputs) if !inputs.is_empty() && !value.is_constant() => {
                pointer(Flow::Merge(inputs), Source::Nothing, None)
            }
            Flow::Blank if value.kind() != ValueKind::Null => pointer(Flow::Blank, Source::Nothing, None),
            Flow::Blank if !self.null_may_be_object(space) => pointer(Flow::Blank, Source::Nothing, Some(0)),
            _ => mixed,
        }
    }

    fn null_may_be_object(&self, space: u32) -> bool {
        self.target.zero_may_be_object(space)
            || self.function.attributes().has(Place::FUNCTION, "null_pointer_is_valid")
    }

    /// Whether a short walk along first operands ends at a pointer that cannot be lifted.
    fn is_hopeless(&mut self, address: Value<'c>) -> bool {
        let mut value = address;
        for steps in 0..QUICK_STEPS {
            let source = match self.numbers.get(&value) {
                Some(&id) => self[id].source,
                None => {
                    let pointer = self.describe(value);
                    if let Some(first) = pointer.operands().next() {
                        value = value.operand(first);
                        continue;
                    }
                    pointer.source
                }
            };
            // Remembering every few of these keeps the next walk along a chain short.
            if source == Source::Mixed && steps >= QUICK_STEPS / 2 {
                self.push(Pointer::mixed(address));
            }
            return source == Source::Mixed;
        }
        false
    }

    fn push(&mut self, pointer: Pointer<'c>) -> u32 {
        self.numbers.insert(pointer.value, self.count());
        self.pointers.push(pointer);
        self.count() - 1
    }

    fn number_or_add(&mut self, value: Value<'c>) -> u32 {
        self.numbers.get(&value).copied().unwrap_or_else(|| {
            let pointer = self.describe(value);
            self.push(pointer)
        })
    }

    /// Adds an address with all that lies behind it. Gives its number, if it can do without its special space.
    pub fn add(&mut self, address: Value<'c>) -> Option<u32> {
        if self.is_hopeless(address) {
            return None;
        }
        let (first_new, id) = (self.count(), self.number_or_add(address));
        let (mut next, mut is_in_order) = (first_new, true);
        while let Some(pointer) = self.pointers.get_mut(next as usize) {
            pointer.first_input = self.inputs.len() as u32;
            let value = pointer.value;
            for index in pointer.operands() {
                let input = self.number_or_add(value.operand(index));
                is_in_order &= !(first_new..=next).contains(&input);
                self.inputs.push(input);
            }
            next += 1;
        }
        // The older pointers are settled. Mostly each new one comes ahead of its inputs, and one sweep settles those too.
        for user in (first_new..next).rev() {
            for position in 0..self.inputs(user).len() {
                self.pass_on(self.inputs(user)[position], user);
            }
        }
        if !is_in_order {
            self.settle(first_new..next);
        }
        // Whatever `inbounds` says, a far offset from nothing but null was meant as an address.
        let is_number =
            self[id].source == Source::Nothing && self[id].offsets_from_null == Some(MOST_OFFSETS_FROM_NULL);
        (self[id].source != Source::Mixed && !is_number).then_some(id)
    }

    /// Passes sources on among `new` until nothing changes, which for each pointer it does only a few times.
    fn settle(&mut self, new: Range<u32>) {
        let edges_of =
            |user| self.inputs(user).iter().filter(|input| new.contains(input)).map(move |&input| (input, user));
        let mut edges: Vec<(u32, u32)> = new.clone().flat_map(edges_of).collect();
        edges.sort_unstable();
        let mut pending: Vec<u32> = new.collect();
        while let Some(id) = pending.pop() {
            let first = edges.partition_point(|&(input, _)| input < id);
            for &(_, user) in edges[first..].iter().take_while(|&&(input, _)| input == id) {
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
            Flow::Gep => {
                let gep = user.value.as_gep()?;
                match gep.constant_offset(self.module) {
                    Some(0) => Some(offsets),
                    Some(1..SMALL_OFFSET) if offsets < MOST_OFFSETS_FROM_NULL => Some(offsets + 1),
                    // Null has no object to stay within, so this gives null or poison.
                    _ => gep.is_inbounds().then_some(MOST_OFFSETS_FROM_NULL),
                }
            }
            _ => Some(offsets),
        }
    }
}
