//! Follows generic pointers through the memory that several functions reach, and the memory that has them from the start.
//!
//! ```text
//! define spir_kernel void @k(ptr byval({ ptr addrspace(4) }) %captures) {     the host has written a global pointer
//!   memcpy %copy, %captures, 8                                                the two cells are one class
//!   call void @helper(ptr %copy)
//! }
//! define internal void @helper(ptr %this) {                                   %this points to %copy, and nowhere else
//!   %buffer = load ptr addrspace(4), ptr %this                                so this reads that class
//! ```
//!
//! 1. `contents` lists the `objects`, each with its *cells*: allocas, `byval` and `byref` parameters and constant tables.
//! 2. `reader` notes how addresses are handed on and used. What it does not know makes the object escape.
//! 3. `pointees` finds the places that each address can lead to, as in Andersen's analysis.
//! 4. Here the cells that one access or one copy may reach become a class, since they must hold a pointer in one form.
//!
//! A class is followed only if every write to it is a store of a pointer, a copy from another cell, or zeros.

mod contents;
mod objects;
mod pointees;
mod reader;

use super::regions::Regions;
use super::{Leaves, Origin};
use crate::llvm::{Global, Instruction, Opcode, Value};
use crate::targets::Generic;
use objects::{Cell, CellId};
use pointees::Pointees;
use rustc_hash::FxHashMap;

pub type ClassId = u32;

/// Cells that hold their pointers in one form, in all functions.
#[derive(Clone, Copy)]
pub struct Class {
    /// What they hold before any store of a generic pointer. It is mixed if anything else may write there.
    pub start: Origin,
    is_accessed: bool,
    /// Whether a type says that one of them holds a pointer, and no other number.
    pub is_declared: bool,
    /// Whether anything but a followed load may see the bits.
    is_read_elsewhere: bool,
    is_cleared: bool,
    is_in_table: bool,
    /// Whether a load or a store moves a whole struct, with one of them in it.
    pub is_moved_with_others: bool,
}

impl Class {
    const EMPTY: Self = Self {
        start: Origin::UNDEFINED,
        is_accessed: false,
        is_declared: false,
        is_read_elsewhere: false,
        is_cleared: false,
        is_in_table: false,
        is_moved_with_others: false,
    };

    fn add(&mut self, cell: &Cell) {
        self.start = self.start.or(cell.start);
        self.is_read_elsewhere |= cell.is_read_elsewhere;
        self.is_declared |= cell.is_declared;
        self.is_cleared |= cell.is_cleared;
        self.is_in_table |= cell.is_in_table;
    }

    fn is_followed(&self) -> bool {
        self.start != Origin::MIXED && self.is_accessed
    }

    /// Whether the memory has to go on holding generic pointers, if those point into `space`.
    pub fn stays_generic(&self, generic: Generic, space: u32) -> bool {
        let changes_layout = (self.is_in_table || self.is_moved_with_others) && !generic.has_same_layout(space);
        // With typed pointers, a variable with another content would be another value.
        let is_typed = || !generic.target.module().context().integer_type(8).pointer_in(0).subtypes().is_empty();
        space != generic.space
            && (changes_layout
                || (self.is_in_table && is_typed())
                || (self.is_read_elsewhere && !generic.has_same_number(space))
                || (self.is_cleared && !generic.has_plain_null(space)))
    }
}

#[derive(Default)]
pub struct SharedMemory<'c> {
    pub classes: Vec<Class>,
    /// For a load or a store, the class of each leaf that it moves. An integer that is made a pointer has one leaf.
    pub accesses: FxHashMap<Instruction<'c>, Vec<Option<ClassId>>>,
    /// The followed cells of each object, by their offsets in order.
    cells: FxHashMap<Value<'c>, Vec<(u64, ClassId)>>,
    /// The constant variables among the objects.
    pub tables: Vec<Global<'c>>,
}

impl<'c> SharedMemory<'c> {
    pub fn find(generic: Generic<'_, 'c>) -> Self {
        let leaves = Leaves::new(generic.target.module(), generic.space);
        reader::read(generic, &leaves).and_then(Pointees::solve).map_or_else(Self::default, |mut solved| {
            let classes = join_cells(&mut solved);
            Self::of(&solved, classes, &leaves)
        })
    }

    pub fn cells_of(&self, object: Value<'c>) -> &[(u64, ClassId)] {
        self.cells.get(&object).map_or(&[], Vec::as_slice)
    }

    fn of(solved: &Pointees<'c>, mut regions: Regions, leaves: &Leaves<'_, 'c>) -> Self {
        let mut classes = vec![Class::EMPTY; solved.cells.len()];
        (0..).zip(&solved.cells).for_each(|(id, cell)| classes[regions.root(id) as usize].add(cell));
        let mut class_of = |cell: CellId| regions.root(cell);
        let mut accesses = FxHashMap::default();
        for (user, ports) in &solved.leaf_ports {
            let moved = if user.opcode() == Opcode::Load { user.ty() } else { user.operand(0).ty() };
            let of_leaf = |ports: &Vec<usize>| {
                let id = class_of(solved.cells_of_leaf(ports)?.next()?);
                classes[id as usize].is_accessed = true;
                classes[id as usize].is_moved_with_others |= moved.is_aggregate() && leaves.count(moved) > 0;
                Some(id)
            };
            accesses.insert(*user, ports.iter().map(of_leaf).collect::<Vec<_>>());
        }
        // A table that changes keeps no generic pointer that it need not.
        for table in solved.objects.iter().filter(|object| object.value.is_global()) {
            let ids: Vec<ClassId> = table.cells.clone().map(&mut class_of).collect();
            if ids.iter().any(|&id| classes[id as usize].is_followed()) {
                ids.into_iter().for_each(|id| classes[id as usize].is_accessed = true);
            }
        }
        let is_followed = |id: &ClassId| classes[*id as usize].is_followed();
        accesses.retain(|_, ids| {
            ids.iter_mut().for_each(|id| *id = id.filter(is_followed));
            ids.iter().any(Option::is_some)
        });

        let (mut cells, mut tables) = (FxHashMap::default(), Vec::new());
        for object in &solved.objects {
            let own = object.cells.clone().map(|id| (solved.cells[id as usize].offset, class_of(id)));
            let own: Vec<_> = own.filter(|(_, id)| is_followed(id)).collect();
            if !own.is_empty() {
                tables.extend(object.value.as_global());
                cells.insert(object.value, own);
            }
        }
        Self { classes, accesses, cells, tables }
    }
}

/// Joins the cells that each access and each copy may reach. One that may also reach other memory is not followed.
fn join_cells(solved: &mut Pointees) -> Regions {
    let mut regions = Regions::default();
    solved.cells.iter().for_each(|_| _ = regions.add());
    let mut join = |cells: Vec<CellId>| cells.windows(2).for_each(|pair| regions.join(pair[0], pair[1]));
    let mut unfollowed = Vec::new();
    for ports in solved.leaf_ports.iter().flat_map(|(_, leaves)| leaves) {
        match solved.cells_of_leaf(ports) {
            Some(cells) => join(cells.collect()),
            None => unfollowed.extend(ports),
        }
    }
    for &[read, write] in &solved.copied_ports {
        let [from, to] = [read, write].map(|port| &solved.ports[port]);
        if from.reaches_more {
            unfollowed.extend([read, write]);
        } else {
            join([&from.cells[..], &to.cells].concat());
            unfollowed.extend(to.reaches_more.then_some(read));
        }
    }
    unfollowed.into_iter().for_each(|port| solved.give_up_on(port));
    regions
}
