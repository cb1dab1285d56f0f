//! Finds the space that each generic pointer really points into, across calls.
//!
//! ```text
//! define ptr @next(ptr %p) {           two contexts: %p is Space(1) in one, and Space(3) in the other
//!   %q = getelementptr i8, ptr %p, 4
//!   ret ptr %q
//! }
//! %a = call ptr @next(cast %global)    Space(1)
//! %b = call ptr @next(cast %local)     Space(3)
//! %c = select %x, %a, %b               Mixed, because 1 met 3
//! ```
//!
//! Each function is read once, into a `Graph` whose nodes are its generic pointers: those in registers, in the `leaves`
//! of aggregates, and in the cells of its `stack`. The `solver` then pushes origins along the edges, in one `Context`
//! for each combination of spaces that the function is called with. `memory` adds the cells that several functions reach.
//! `numbers` follows the addresses that travel as integers, and `webs` finds those that nobody else sees.
//!
//! For the pointers that stay mixed, `sets` goes over the same graphs and lists the spaces that each can have. `border`
//! tells whether their bits stay within the module.

mod border;
mod facts;
mod graph;
mod leaves;
mod memory;
mod numbers;
mod origin;
mod reader;
mod regions;
mod sets;
mod signatures;
mod solver;
mod stack;
mod webs;
mod wrapping;

pub use border::{Crossing, Neighbour, Surroundings, find_crossing};
pub use graph::{Graph, NodeId, StackObject};
pub use leaves::Leaves;
pub use memory::{ClassId, SharedMemory};
pub use numbers::NOT_FOLLOWED;
pub use origin::{Cause, MAY_BE_NULL, Origin};
pub use reader::aligning_mask;
pub use sets::{PossibleSpaces, SetRules, SpaceSet};
pub use signatures::COPIES_MADE;
pub use solver::{Context, ContextId, Solution};
pub use webs::{Web, Webs};

use crate::llvm::{Function, Value};
use crate::targets::{Generic, kernels};
use facts::ModuleFacts;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// How many copies of functions may be made.
pub struct Limits<'c> {
    pub of_function: u32,
    /// Lower ones, for the functions that have been copied already and for their copies.
    pub of_versions: FxHashMap<Function<'c>, u32>,
    pub of_module: usize,
}

/// A pointer that was made from a number may become one again, and each such trip takes another round.
const MOST_ROUNDS: usize = 4;

pub fn solve<'a, 'c>(generic: Generic<'a, 'c>, limits: &Limits<'c>) -> Solution<'a, 'c> {
    let (memory, webs) = (Rc::new(SharedMemory::find(generic)), Rc::new(Webs::find(generic)));
    let mut launched = kernels(generic.target.module());
    // With typed pointers, another signature would give the kernel's address another type.
    launched.retain(|kernel| kernel.uses().all(|slot| slot.user().is_constant() && kernel.ty().subtypes().is_empty()));
    let solve_with = |addresses: &FxHashMap<Value<'c>, Origin>| {
        solve_within(limits, |limit| ModuleFacts {
            addresses: addresses.clone(),
            memory: memory.clone(),
            webs: webs.clone(),
            launched: launched.clone(),
            ..ModuleFacts::new(generic, limit)
        })
    };
    let mut solution = solve_with(&FxHashMap::default());
    for _ in 1..MOST_ROUNDS {
        let addresses = numbers::find_addresses(&solution);
        if addresses.len() <= solution.facts.addresses.len() {
            break;
        }
        drop(solution);
        solution = solve_with(&addresses);
    }
    solution
}

/// Halves the limit for one function until the module's holds.
fn solve_within<'a, 'c>(limits: &Limits<'c>, facts_for: impl Fn(u32) -> ModuleFacts<'a, 'c>) -> Solution<'a, 'c> {
    // No function can have more than the whole module.
    let mut limit = limits.of_function.min(limits.of_module.saturating_add(1).try_into().unwrap_or(u32::MAX));
    loop {
        let mut facts = facts_for(limit);
        for (function, &own) in &limits.of_versions {
            facts.changeable.entry(*function).and_modify(|allowed| allowed.copies = allowed.copies.min(own));
        }
        let solution = solve_once(facts);
        if limit == 0 || solution.copies() <= limits.of_module {
            return solution;
        }
        limit /= 2;
    }
}

fn solve_once<'a, 'c>(facts: ModuleFacts<'a, 'c>) -> Solution<'a, 'c> {
    let mut solution = Solution::first_guess(facts);
    loop {
        if solution.has_reached_limit {
            solution.start_again();
        }
        while solution.give_up_on_numbers() || wrapping::give_up_on_exposed_offsets(&mut solution) {}
        if !(solution.drop_idle_copies() && solution.has_reached_limit) {
            return solution;
        }
    }
}
