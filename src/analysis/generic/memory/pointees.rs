//! Finds the places that each address can lead to, and the cells that each access can reach.
//!
//! A *holder* is whatever holds an address: a value, a field of an aggregate, a function's result or a cell. Two stand for
//! all that is not followed. What comes from `UNKNOWN` may lead anywhere, and an object whose address reaches `ESCAPE`
//! may be read and written by anyone.

use super::super::Origin;
use super::objects::{Cell, CellId, Field, Object};
use crate::analysis::offsets::greatest_common_divisor;
use crate::llvm::{Instruction, Value};
use rustc_hash::FxHashSet;

pub type Holder = u32;
pub const UNKNOWN: Holder = 0;
pub const ESCAPE: Holder = 1;

/// How much work each holder may cause on average. A module that needs more is not followed, so time stays linear.
const STEPS_FOR_EACH: usize = 400;
const STEPS_FOR_ANY: usize = 100_000;

/// `offset + k * stride` bytes into an object, for some `k`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    object: u32,
    offset: u32,
    stride: u32,
}

const ELSEWHERE: Place = Place { object: u32::MAX, offset: 0, stride: 0 };

/// What a GEP adds: `bytes`, and any multiple of `stride`.
#[derive(Clone, Copy)]
pub struct Step {
    pub bytes: i64,
    pub stride: u64,
    pub is_inbounds: bool,
}

/// What an access does with the bytes that it reaches.
#[derive(Clone, Copy)]
pub enum Action {
    Load(Holder),
    Store(Holder),
    /// Of anything but a whole pointer.
    Read,
    Write,
    Clear,
}

/// One access, or the part of it that moves one pointer.
pub struct Port {
    field: Field,
    action: Action,
    /// Those that it moves whole.
    pub cells: Vec<CellId>,
    /// Whether it may also move a pointer to or from some other place.
    pub reaches_more: bool,
}

/// A `memcpy` or its like.
struct BlockCopy {
    ends: [Holder; 2],
    size: u64,
}

/// What follows when a place reaches a holder.
#[derive(Clone, Copy)]
enum Effect {
    Flow(Holder),
    Offset(Holder, Step),
    Access(usize),
    /// With the end of it, where 1 is the destination.
    Copy(usize, usize),
}

#[derive(Default)]
pub struct Pointees<'c> {
    pub objects: Vec<Object<'c>>,
    pub cells: Vec<Cell>,
    pub ports: Vec<Port>,
    /// For each load and store of generic pointers, the ports of each leaf.
    pub leaf_ports: Vec<(Instruction<'c>, Vec<Vec<usize>>)>,
    /// The two ports of each pointer that a copy moves.
    pub copied_ports: Vec<[usize; 2]>,
    /// The ports that move a pointer in a named space, with its origin if a generic one may be read in its place.
    pub other_ports: Vec<(usize, Option<Origin>)>,
    holders_of_cells: Vec<Holder>,
    places: Vec<Vec<Place>>,
    effects: Vec<Vec<Effect>>,
    copies: Vec<BlockCopy>,
    known_places: FxHashSet<(Holder, Place)>,
    known_flows: FxHashSet<(Holder, Holder)>,
    known_copied: FxHashSet<(usize, u64, u64)>,
    pending: Vec<(Effect, Place)>,
    escaping: Vec<Place>,
    steps: usize,
}

impl<'c> Pointees<'c> {
    pub fn new() -> Self {
        let mut new = Self::default();
        let holders = [new.add_holder(), new.add_holder()];
        debug_assert_eq!(holders, [UNKNOWN, ESCAPE]);
        new.arrive(UNKNOWN, ELSEWHERE);
        new
    }

    pub fn add_holder(&mut self) -> Holder {
        self.places.push(Vec::new());
        self.effects.push(Vec::new());
        self.places.len() as Holder - 1
    }

    /// Gives the holder of its address, and its cells.
    pub fn add_object(&mut self, value: Value<'c>, size: u64, fields: &[Field], is_constant: bool) -> (Holder, CellId) {
        let (first, address) = (self.cells.len() as CellId, self.add_holder());
        for &Field { offset, size } in fields {
            let [is_read_elsewhere, is_declared, is_cleared, is_in_table] = [false, false, false, value.is_global()];
            self.cells.push(Cell {
                offset,
                size,
                start: Origin::UNDEFINED,
                is_read_elsewhere,
                is_declared,
                is_cleared,
                is_in_table,
            });
            let holder = self.add_holder();
            self.holders_of_cells.push(holder);
        }
        let cells = first..self.cells.len() as CellId;
        self.objects.push(Object { value, size, cells, is_constant, has_escaped: false });
        self.arrive(address, Place { object: self.objects.len() as u32 - 1, offset: 0, stride: 0 });
        (address, first)
    }

    /// Says what a cell holds from the start, or may get in a way that is not followed.
    pub fn fill(&mut self, cell: CellId, origin: Origin, address: Holder) {
        let start = &mut self.cells[cell as usize].start;
        *start = start.or(origin);
        self.flow(address, self.holders_of_cells[cell as usize]);
    }

    pub fn flow(&mut self, from: Holder, to: Holder) {
        if from != to && self.known_flows.insert((from, to)) {
            self.add_effect(from, Effect::Flow(to));
        }
    }

    pub fn offset(&mut self, from: Holder, to: Holder, step: Step) {
        self.add_effect(from, Effect::Offset(to, step));
    }

    pub fn access(&mut self, address: Holder, field: Field, action: Action) -> usize {
        self.ports.push(Port { field, action, cells: Vec::new(), reaches_more: false });
        self.add_effect(address, Effect::Access(self.ports.len() - 1));
        self.ports.len() - 1
    }

    pub fn copy(&mut self, from: Holder, to: Holder, size: u64) {
        self.copies.push(BlockCopy { ends: [from, to], size });
        self.add_effect(from, Effect::Copy(self.copies.len() - 1, 0));
        self.add_effect(to, Effect::Copy(self.copies.len() - 1, 1));
    }

    /// Gives `None` if that takes too long.
    pub fn solve(mut self) -> Option<Self> {
        let most_steps = STEPS_FOR_ANY + STEPS_FOR_EACH * self.places.len();
        loop {
            match (self.escaping.pop(), self.pending.pop()) {
                _ if self.steps > most_steps => return None,
                (None, None) => break,
                (escaping, next) => {
                    escaping.into_iter().for_each(|place| self.escape(place.object));
                    next.into_iter().for_each(|(effect, place)| self.apply(effect, place));
                }
            }
        }
        for (port, origin) in std::mem::take(&mut self.other_ports) {
            match (self.ports[port].action, origin) {
                (Action::Store(_), Some(origin)) => self.revise(port, |cell| {
                    (cell.start, cell.is_read_elsewhere) = (cell.start.or(origin), true);
                }),
                _ => self.give_up_on(port),
            }
        }
        Some(self)
    }

    /// The cells of these ports, if they reach nothing else.
    pub fn cells_of_leaf<'s>(&'s self, ports: &'s [usize]) -> Option<impl Iterator<Item = CellId>> {
        let ports = ports.iter().map(|&port| &self.ports[port]);
        ports.clone().all(|port| !port.reaches_more).then(|| ports.flat_map(|port| port.cells.iter().copied()))
    }

    /// For a port whose access stays as it is.
    pub fn give_up_on(&mut self, port: usize) {
        match self.ports[port].action {
            Action::Load(_) => self.revise(port, |cell| cell.is_read_elsewhere = true),
            _ => self.revise(port, |cell| cell.start = Origin::MIXED),
        }
    }

    fn revise(&mut self, port: usize, change: impl Fn(&mut Cell)) {
        self.ports[port].cells.iter().for_each(|&cell| change(&mut self.cells[cell as usize]));
    }

    fn add_effect(&mut self, holder: Holder, effect: Effect) {
        self.effects[holder as usize].push(effect);
        self.pending.extend(self.places[holder as usize].iter().map(|&place| (effect, place)));
        self.steps += self.places[holder as usize].len();
    }

    fn arrive(&mut self, holder: Holder, place: Place) {
        if holder == ESCAPE {
            self.escaping.extend(Some(place).filter(|&place| place != ELSEWHERE));
        } else if self.known_places.insert((holder, place)) {
            self.places[holder as usize].push(place);
            self.pending.extend(self.effects[holder as usize].iter().map(|&effect| (effect, place)));
            self.steps += self.effects[holder as usize].len();
        }
    }

    fn escape(&mut self, object: u32) {
        let object = &mut self.objects[object as usize];
        if !std::mem::replace(&mut object.has_escaped, true) {
            let is_constant = object.is_constant;
            for cell in object.cells.clone() {
                self.touch(cell, Action::Read);
                if !is_constant {
                    self.touch(cell, Action::Write);
                }
            }
        }
    }

    /// For an access that does not move the cell's pointer as such.
    fn touch(&mut self, cell: CellId, action: Action) {
        if matches!(action, Action::Load(_) | Action::Read) {
            self.cells[cell as usize].is_read_elsewhere = true;
            self.flow(self.holders_of_cells[cell as usize], ESCAPE);
        } else {
            self.fill(cell, Origin::MIXED, UNKNOWN);
        }
    }

    fn apply(&mut self, effect: Effect, place: Place) {
        match effect {
            Effect::Flow(to) => self.arrive(to, place),
            Effect::Offset(to, step) => self.after(place, step).into_iter().for_each(|place| self.arrive(to, place)),
            Effect::Access(port) => self.reach(port, place),
            Effect::Copy(copy, end) => self.reach_with_copy(copy, end, place),
        }
    }

    /// Gives `None` where the result is poison.
    fn after(&self, place: Place, step: Step) -> Option<Place> {
        let Some(object) = self.objects.get(place.object as usize) else { return Some(ELSEWHERE) };
        let offset = i128::from(place.offset) + i128::from(step.bytes);
        let mut stride = greatest_common_divisor(place.stride.into(), step.stride);
        if stride == 0 && (0..=i128::from(object.size)).contains(&offset) {
            return Some(Place { offset: offset as u32, ..place });
        } else if stride == 0 && step.is_inbounds {
            return None;
        } else if !step.is_inbounds {
            // It may come back after any number of steps, or wrap around, which keeps only a power of two.
            stride = 1 << if stride == 0 { step.bytes as u64 } else { stride }.trailing_zeros().min(31);
        }
        let stride = u32::try_from(stride).unwrap_or(1);
        Some(Place { offset: offset.rem_euclid(stride.into()) as u32, stride, ..place })
    }

    /// The cells that `field` may overlap when it is counted from `place`. Each that lies inside it has its distance
    /// from the field's start. The number says at how many positions the field fits into the object.
    fn overlapped(&mut self, place: Place, field: Field) -> (Vec<(CellId, Option<u64>)>, u64) {
        let (object, stride) = (&self.objects[place.object as usize], u64::from(place.stride));
        let start = u64::from(place.offset).saturating_add(field.offset);
        let start = start.checked_rem(stride).unwrap_or(start);
        let room = object.size.checked_sub(start.saturating_add(field.size));
        let cells = &self.cells[object.cells.start as usize..object.cells.end as usize];
        let first = if stride == 0 { cells.partition_point(|cell| cell.offset + cell.size <= start) } else { 0 };
        let candidates = (object.cells.start + first as CellId..).zip(&cells[first..]);
        let candidates =
            candidates.take_while(|(_, cell)| stride != 0 || cell.offset < start.saturating_add(field.size));
        let inside = |distance: u64, cell: &Cell| Some(distance).filter(|_| distance + cell.size <= field.size);
        let overlap = |(id, cell): (CellId, &Cell)| match stride {
            0 => Some((id, cell.offset.checked_sub(start).and_then(|distance| inside(distance, cell)))),
            _ if field.size > stride => Some((id, None)),
            _ => {
                let distance = (cell.offset + stride - start) % stride;
                (distance < field.size || stride - distance < cell.size).then(|| (id, inside(distance, cell)))
            }
        };
        let found: Vec<_> = candidates.filter_map(overlap).collect();
        self.steps += if stride == 0 { found.len() } else { cells.len() };
        (found, room.map_or(0, |room| 1 + room.checked_div(stride).unwrap_or(0)))
    }

    fn reach(&mut self, port: usize, place: Place) {
        let Port { field, action, .. } = self.ports[port];
        let (cells, mut positions) = if place == ELSEWHERE { (Vec::new(), 1) } else { self.overlapped(place, field) };
        for (cell, distance) in cells {
            let (holder, is_whole) =
                (self.holders_of_cells[cell as usize], self.cells[cell as usize].size == field.size);
            match (action, distance) {
                (Action::Load(to), Some(0)) if is_whole => self.flow(holder, to),
                (Action::Store(from), Some(0)) if is_whole => self.flow(from, holder),
                (Action::Clear, Some(_)) => {
                    self.cells[cell as usize].is_cleared = true;
                    self.fill(cell, Origin::NULL, UNKNOWN);
                    continue;
                }
                _ => {
                    self.touch(cell, action);
                    continue;
                }
            }
            self.ports[port].cells.push(cell);
            positions = positions.saturating_sub(1);
        }
        self.ports[port].reaches_more |= positions > 0;
        match action {
            Action::Load(to) if positions > 0 => self.flow(UNKNOWN, to),
            Action::Store(from) if positions > 0 => self.flow(from, ESCAPE),
            _ => {}
        }
    }

    /// A copy is a load and a store for each cell that it finds at either end.
    fn reach_with_copy(&mut self, copy: usize, end: usize, place: Place) {
        let BlockCopy { ends: [from, to], size } = self.copies[copy];
        let cells = if place == ELSEWHERE { Vec::new() } else { self.overlapped(place, Field { offset: 0, size }).0 };
        for (cell, distance) in cells {
            let size = self.cells[cell as usize].size;
            match distance {
                Some(offset) if self.known_copied.insert((copy, offset, size)) => {
                    let (field, moved) = (Field { offset, size }, self.add_holder());
                    let ports =
                        [self.access(from, field, Action::Load(moved)), self.access(to, field, Action::Store(moved))];
                    self.copied_ports.push(ports);
                }
                Some(_) => {}
                None => self.touch(cell, [Action::Read, Action::Write][end]),
            }
        }
    }
}
