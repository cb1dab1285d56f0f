//! The variables that are to be packed, and the functions that name them.

use crate::graph::post_order;
use crate::llvm::{Function, Global, Module, Use, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// A variable that is larger than the first gets its initial value in pieces of the second, and is aligned for those.
pub const MOST_NARROW_BYTES: u64 = 1024;
pub const WIDE_BYTES: u64 = 32;

#[derive(Clone, Copy)]
pub struct Variable<'c> {
    pub global: Global<'c>,
    pub size: u64,
    pub alignment: u64,
}

impl Variable<'_> {
    /// As CUDA's `extern __shared__` arrays are, all of which start at one address.
    pub fn has_unknown_size(&self) -> bool {
        self.size == 0 && self.global.is_declaration()
    }
}

/// A function that names some of the variables.
pub struct User<'c> {
    /// The operands that are such a variable, or a constant on top of one.
    pub slots: Vec<Use<'c>>,
    /// By their position in `Uses::variables`.
    pub variables: Vec<usize>,
}

pub struct Uses<'c> {
    /// In the module's order.
    pub variables: Vec<Variable<'c>>,
    /// The variables and the constants on top of them, each ahead of its parts.
    pub constants: Vec<Value<'c>>,
    pub users: FxHashMap<Function<'c>, User<'c>>,
    positions: FxHashMap<Value<'c>, usize>,
    is_affected: FxHashSet<Value<'c>>,
}

impl<'c> Uses<'c> {
    pub fn find(module: &Module<'c>, variables: Vec<Variable<'c>>) -> Self {
        let values = || variables.iter().map(|variable| variable.global.value());
        let (constants, positions) = (post_order(values(), Value::constant_users), values().zip(0..).collect());
        let functions: FxHashSet<Function> = constants
            .iter()
            .flat_map(|constant| constant.uses())
            .filter_map(|slot| slot.user().parent_function())
            .collect();
        let is_affected = constants.iter().copied().collect();
        let mut uses = Self { variables, constants, users: FxHashMap::default(), positions, is_affected };
        // The order of the code, unlike that of a use list, is the same in every run.
        for function in module.definitions().filter(|function| functions.contains(function)) {
            let operands = function.instructions().flat_map(|instruction| instruction.slots());
            let slots: Vec<Use> = operands.filter(|slot| uses.affects(slot.get())).collect();
            let parts = uses.parts_of(slots.iter().map(|slot| slot.get()));
            let variables = parts.into_iter().filter_map(|part| uses.position_of(part)).collect();
            uses.users.insert(function, User { slots, variables });
        }
        uses
    }

    pub fn affects(&self, value: Value<'c>) -> bool {
        self.is_affected.contains(&value)
    }

    pub fn position_of(&self, value: Value<'c>) -> Option<usize> {
        self.positions.get(&value).copied()
    }

    /// What these constants hold of `self.constants`, each after its parts.
    pub fn parts_of(&self, roots: impl IntoIterator<Item = Value<'c>>) -> Vec<Value<'c>> {
        let roots = roots.into_iter().filter(|&root| self.affects(root));
        post_order(roots, |whole: Value<'c>| whole.parts().filter(|&part| self.affects(part)))
    }
}
