//! Which functions lead to the variables, and which variables each kernel reaches.

use super::uses::Uses;
use crate::analysis::{TakenAddresses, direct_calls};
use crate::llvm::{Call, Function, Module, Place, ValueKind};
use crate::target::{Target, kernels};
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
        let (unnamed, is_opencl, mut taken) =
            (self.unnamed_code(), target.dialect().is_opencl, TakenAddresses::default());
        let may_call_back = |call: Call| match call.direct_callee() {
            Some(callee) if callee.is_declaration() || callee.is_interposable() => {
                let is_builtin =
                    is_opencl && ["_Z", "__", "printf"].iter().any(|start| callee.name_starts_with(start.as_bytes()));
                let is_known = callee.is_reserved() || is_builtin || callee.has_name(hook.as_bytes());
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
        let (callees, mut search, mut variables) =
            (self.shortened_callees(), self.search(), Search::among(variable_count));
        let no_edges = vec![Vec::new(); variable_count];
        let reached = |&root: &Node| {
            let named = search.along(&callees, [root]).into_iter().flat_map(|node| self.named[node].iter().copied());
            let mut found = variables.along(&no_edges, named);
            found.sort_unstable();
            found
        };
        roots.iter().map(reached).collect()
    }

    /// The callees that lead to a variable. A function that only leads on to one other is skipped, so that many kernels
    /// above one long chain of calls do not each walk down all of it.
    fn shortened_callees(&self) -> Vec<Vec<Node>> {
        let (needing, count) = (self.needing_any(), self.callers.len());
        let mut callees = vec![Vec::new(); count];
        needing.iter().for_each(|&node| self.callers[node].iter().for_each(|&caller| callees[caller].push(node)));

        // A function's turn comes after all its callees'. Those in or above a cycle never get one, and stay.
        let (mut stand_ins, mut waiting): (Vec<Node>, Vec<usize>) =
            ((0..count).collect(), callees.iter().map(Vec::len).collect());
        let mut ready: Vec<Node> = needing.into_iter().filter(|&node| waiting[node] == 0).collect();
        while let Some(node) = ready.pop() {
            let mut next = callees[node].iter().map(|&callee| stand_ins[callee]);
            let only = next.next().filter(|&first| self.named[node].is_empty() && next.all(|other| other == first));
            stand_ins[node] = only.unwrap_or(node);
            for &caller in &self.callers[node] {
                waiting[caller] -= 1;
                ready.extend((waiting[caller] == 0).then_some(caller));
            }
        }
        callees.iter_mut().flatten().for_each(|callee| *callee = stand_ins[*callee]);
        callees
    }
}
