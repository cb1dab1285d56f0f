//! Which functions lead to the variables, and which variables each kernel reaches.

use super::uses::Uses;
use crate::analysis::{TakenAddresses, direct_calls};
use crate::graph::post_order;
use crate::llvm::{Call, Function, Module, Place, ValueKind};
use crate::targets::{Target, kernels};
use rustc_hash::FxHashMap;

/// A definition by its position in the module. One past the last stands for all code that a call does not name.
pub type Node = usize;

pub struct CallGraph<'c> {
    pub functions: Vec<Function<'c>>,
    pub is_kernel: Vec<bool>,
    callers: Vec<Vec<Node>>,
    /// The variables that each node names itself.
    pub named: Vec<Vec<usize>>,
}

/// Finds what some nodes lead to. It can be used again and again without being cleared.
pub struct Search {
    last_visits: Vec<u32>,
    round: u32,
}

impl Search {
    pub fn among(count: usize) -> Self {
        Self { last_visits: vec![0; count], round: 0 }
    }

    pub fn along(&mut self, edges: &[Vec<Node>], starts: impl IntoIterator<Item = Node>) -> Vec<Node> {
        self.round += 1;
        let mut is_new = |node: &Node| std::mem::replace(&mut self.last_visits[*node], self.round) != self.round;
        let (mut found, mut done): (Vec<Node>, _) = (starts.into_iter().filter(&mut is_new).collect(), 0);
        while let Some(&node) = found.get(done) {
            found.extend(edges[node].iter().copied().filter(&mut is_new));
            done += 1;
        }
        found
    }
}

impl<'c> CallGraph<'c> {
    /// It has only the direct calls.
    pub fn new(module: &Module<'c>, uses: &Uses<'c>) -> Self {
        let (functions, kernels): (Vec<Function>, _) = (module.definitions().collect(), kernels(module));
        let nodes: FxHashMap<Function, Node> = functions.iter().copied().zip(0..).collect();
        let callers =
            functions.iter().map(|&callee| direct_calls(callee).map(|call| nodes[&call.function()]).collect());
        let named =
            functions.iter().map(|function| uses.users.get(function).map_or(Vec::new(), |user| user.variables.clone()));
        Self {
            is_kernel: functions.iter().map(|function| kernels.contains(function)).chain([false]).collect(),
            callers: callers.chain([Vec::new()]).collect(),
            named: named.chain([Vec::new()]).collect(),
            functions,
        }
    }

    pub fn unnamed_code(&self) -> Node {
        self.functions.len()
    }

    /// Adds the calls through pointers and through other modules, as far as they can be.
    pub fn add_unnamed_calls(&mut self, target: Target, hook: &str, is_whole_program: bool) {
        let (unnamed, mut taken) = (self.unnamed_code(), TakenAddresses::default());
        let has_only_builtins = is_whole_program && target.dialect().is_opencl;
        let may_call_back = |call: Call| match call.direct_callee() {
            Some(callee) if callee.is_declaration() || callee.is_interposable() => {
                let is_known = callee.is_reserved() || has_only_builtins || callee.has_name(hook.as_bytes());
                call.arguments().any(|argument| argument.kind() == ValueKind::Function)
                    || !(is_known || callee.attributes().has(Place::FUNCTION, "nocallback"))
            }
            callee => callee.is_none() && call.callee_slot().get().kind() != ValueKind::InlineAsm,
        };
        for (node, &function) in self.functions.iter().enumerate() {
            let is_exported = !(function.is_local() || self.is_kernel[node] || is_whole_program);
            if is_exported || taken.include(function) {
                self.callers[node].push(unnamed);
            }
            if function.instructions().filter_map(|instruction| instruction.as_call()).any(may_call_back) {
                self.callers[unnamed].push(node);
            }
        }
    }

    /// Whether it only runs as the kernel that a host has launched.
    pub fn is_only_launched(&self, node: Node) -> bool {
        self.is_kernel[node] && self.callers[node].is_empty()
    }

    pub fn search(&self) -> Search {
        Search::among(self.callers.len())
    }

    /// These nodes and all that call them, in order.
    pub fn leading_to(&self, search: &mut Search, nodes: impl IntoIterator<Item = Node>) -> Vec<Node> {
        let mut found = search.along(&self.callers, nodes);
        found.sort_unstable();
        found
    }

    /// The nodes that lead to any variable, in order.
    pub fn needing_any(&self) -> Vec<Node> {
        self.leading_to(&mut self.search(), (0..self.named.len()).filter(|&node| !self.named[node].is_empty()))
    }

    /// The variables that each of `roots` leads to, in the module's order.
    pub fn reached_from(&self, roots: &[Node], variable_count: usize) -> Vec<Vec<usize>> {
        let ((callees, named), mut search) = (self.shortened(roots), self.search());
        let (no_edges, mut variables) = (vec![Vec::new(); variable_count], Search::among(variable_count));
        let reached = |&root: &Node| {
            let named = search.along(&callees, [root]).into_iter().flat_map(|node| named[node].iter().copied());
            let mut found = variables.along(&no_edges, named);
            found.sort_unstable();
            found
        };
        roots.iter().map(reached).collect()
    }

    /// The callees and the variables of each node, after it has taken over those of its callees that have few. Many
    /// kernels above one long chain of calls then need not each walk down all of it.
    fn shortened(&self, roots: &[Node]) -> (Vec<Vec<Node>>, Vec<Vec<usize>>) {
        const FEW: usize = 32;
        let (mut callees, mut named) = (vec![Vec::new(); self.callers.len()], self.named.clone());
        for node in self.needing_any() {
            self.callers[node].iter().for_each(|&caller| callees[caller].push(node));
        }
        for node in post_order(roots.iter().copied(), |node| callees[node].iter().copied()) {
            let (mut own_callees, mut own_named) = (Vec::new(), std::mem::take(&mut named[node]));
            for callee in std::mem::take(&mut callees[node]) {
                if callees[callee].len() + named[callee].len() > FEW {
                    own_callees.push(callee);
                } else {
                    own_callees.extend(callees[callee].iter().filter(|&&further| further != node));
                    own_named.extend(&named[callee]);
                }
            }
            for list in [&mut own_callees, &mut own_named] {
                list.sort_unstable();
                list.dedup();
            }
            (callees[node], named[node]) = (own_callees, own_named);
        }
        (callees, named)
    }
}
