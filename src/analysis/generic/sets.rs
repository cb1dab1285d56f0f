//! Finds the set of spaces that each generic pointer can point into, over all calls of its function.
//!
//! The graphs of all functions are joined at their calls. One more node stands for all that is not followed, such as
//! memory and integers: what escapes flows into it, and it flows into whatever comes from there.

use super::facts::ModuleFacts;
use super::{Graph, Leaves, NodeId, Origin, reader};
use crate::analysis::{Flow, address_operands, flow_of, is_difference_operand, is_in_object};
use crate::graph::post_order;
use crate::llvm::{Function, Instruction, Opcode, Value, ValueKind};
use crate::targets::{Builtin, Generic, Questions};
use rustc_hash::FxHashMap;
use std::ops::BitOr;

/// Some memories, by their positions in the caller's list, and two facts about null.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct SpaceSet(u16);

impl SpaceSet {
    /// The pointer may be null, and the program may notice.
    pub const NULL: Self = Self(1 << 15);
    /// It may be an offset from null.
    pub const NUMBER: Self = Self(1 << 14);

    pub fn of(position: usize) -> Self {
        assert!(position < 14);
        Self(1 << position)
    }

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for SpaceSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What the module itself does not tell.
pub struct SetRules<'a> {
    /// For the source of a cast.
    pub of_space: &'a dyn Fn(u32) -> SpaceSet,
    /// What an address can be that the host or another module wrote.
    pub foreign: SpaceSet,
    /// What address 0 is where it is valid.
    pub global: SpaceSet,
}

/// For a module in which no constant is a generic pointer other than null, undef or poison.
pub struct PossibleSpaces<'a, 'c> {
    facts: ModuleFacts<'a, 'c>,
    pub graphs: Vec<Graph<'c>>,
    /// For each function, the position of its graph, and that of its first node among all nodes.
    places: FxHashMap<Function<'c>, (usize, usize)>,
    sets: Vec<SpaceSet>,
    /// Whether anything but an access depends on the node.
    observed: Vec<bool>,
}

/// The node for all that is not followed.
const OUTSIDE: usize = 0;

impl<'a, 'c> PossibleSpaces<'a, 'c> {
    pub fn find(generic: Generic<'a, 'c>, questions: &Questions<'_, 'c>, rules: &SetRules) -> Self {
        let facts = ModuleFacts::new(generic, 0);
        let graphs: Vec<Graph> = facts.module.definitions().map(|function| reader::read(&facts, function)).collect();
        let (mut places, mut count) = (FxHashMap::default(), OUTSIDE + 1);
        for (position, graph) in graphs.iter().enumerate() {
            places.insert(graph.function, (position, count));
            count += graph.nodes.len();
        }
        let (sets, observed) = (vec![SpaceSet::default(); count], vec![false; count]);
        let mut found = Self { facts, graphs, places, sets, observed };

        let (mut edges, mut observers) = (Vec::new(), vec![OUTSIDE]);
        for graph in &found.graphs {
            found.add_edges(graph, &mut edges);
            found.add_uses(graph, questions, &mut edges, &mut observers);
        }
        let mut reversed: Vec<_> = edges.iter().map(|&(from, to)| (to, from)).collect();
        reversed.sort_unstable();
        post_order(observers, |node| targets(&reversed, node)).into_iter().for_each(|node| found.observed[node] = true);
        edges.sort_unstable();
        found.spread(&edges, rules);
        found
    }

    pub fn leaves(&self) -> &Leaves<'a, 'c> {
        &self.facts.leaves
    }

    /// Whether all its calls are known and followed, so that its signature needs to serve no others.
    pub fn knows_callers_of(&self, function: Function<'c>) -> bool {
        self.facts.changeable.get(&function).is_some_and(|allowed| allowed.can_change)
    }

    pub fn of_node(&self, function: Function<'c>, node: NodeId) -> SpaceSet {
        self.sets[self.places[&function].1 + node as usize]
    }

    /// For all the generic pointers in a value together.
    pub fn of(&self, function: Function<'c>, value: Value<'c>) -> SpaceSet {
        self.nodes_of(function, value).fold(SpaceSet::default(), |set, node| set | self.sets[node])
    }

    pub fn of_result(&self, function: Function<'c>) -> SpaceSet {
        let results = self.graph(function).results.clone();
        results.fold(SpaceSet::default(), |set, node| set | self.of_node(function, node))
    }

    /// Whether anything but an access depends on the value.
    pub fn is_observed(&self, function: Function<'c>, value: Value<'c>) -> bool {
        self.nodes_of(function, value).any(|node| self.observed[node])
    }

    pub fn graph(&self, function: Function<'c>) -> &Graph<'c> {
        &self.graphs[self.places[&function].0]
    }

    fn nodes_of(&self, function: Function<'c>, value: Value<'c>) -> std::ops::Range<usize> {
        let Some(&first) = self.graph(function).first_nodes.get(&value) else { return 0..0 };
        let first = self.places[&function].1 + first as usize;
        first..first + self.facts.leaves.count(value.ty()) as usize
    }

    fn add_edges(&self, graph: &Graph<'c>, edges: &mut Vec<(usize, usize)>) {
        let at = |function: Function<'c>, node: NodeId| self.places[&function].1 + node as usize;
        let own = |node| at(graph.function, node);
        for (id, node) in (0..).zip(&graph.nodes) {
            edges.extend(graph.successors(id).map(|successor| (own(id), own(successor))));
            // The reader gives up on a cast for narrowing's sake, but its space is known.
            if node.start.is_err() && !node.value.is_constant() && flow_of(node.value) != Flow::SpaceCast {
                edges.extend([(OUTSIDE, own(id)), (own(id), OUTSIDE)]);
            }
        }
        for site in &graph.sites {
            let (callee, theirs) = (self.graph(site.callee), |node| at(site.callee, node));
            edges.extend(site.arguments.iter().zip(&callee.parameters).map(|(&from, &to)| (own(from), theirs(to))));
            edges.extend(callee.results.clone().zip(site.results.clone()).map(|(from, to)| (theirs(from), own(to))));
        }
        if !self.knows_callers_of(graph.function) {
            edges.extend(graph.parameters.iter().map(|&parameter| (OUTSIDE, own(parameter))));
            edges.extend(graph.results.clone().map(|result| (own(result), OUTSIDE)));
        }
    }

    /// Lists the operands that escape, and those that are only looked at.
    fn add_uses(
        &self,
        graph: &Graph<'c>,
        questions: &Questions<'_, 'c>,
        edges: &mut Vec<(usize, usize)>,
        observers: &mut Vec<usize>,
    ) {
        for &user in graph.users.iter().filter(|user| !graph.carriers.contains(user)) {
            let only_looks = matches!(user.opcode(), Opcode::ICmp | Opcode::AddrSpaceCast)
                || is_difference_operand(user.value())
                || user.intrinsic_name() == "llvm.fake.use"
                || user.as_call().is_some_and(|call| questions.asked_by(call).is_some());
            let (addresses, builtin) = (address_operands(user), user.as_call().and_then(Builtin::called_by));
            for (index, operand) in (0..).zip(user.operands()) {
                let is_accessed = addresses.iter().any(|&(address, _)| address == index)
                    || builtin.as_ref().is_some_and(|builtin| builtin.accesses(index));
                let nodes = self.nodes_of(graph.function, operand);
                if only_looks {
                    observers.extend(nodes);
                } else if !is_accessed && !self.is_followed(graph, user, index) {
                    edges.extend(nodes.map(|node| (node, OUTSIDE)));
                }
            }
        }
    }

    fn is_followed(&self, graph: &Graph<'c>, user: Instruction<'c>, operand: u32) -> bool {
        let allowed = user.as_call().and_then(|call| self.facts.changeable.get(&call.direct_callee()?));
        match user.opcode() {
            Opcode::Ret => !graph.results.is_empty(),
            Opcode::Store => graph.cells.contains_key(&user),
            _ => allowed.is_some_and(|allowed| allowed.is_free.get(operand as usize) == Some(&true)),
        }
    }

    fn spread(&mut self, edges: &[(usize, usize)], rules: &SetRules) {
        let mut arriving = vec![(OUTSIDE, rules.foreign | SpaceSet::NULL)];
        let mut adds_offset = vec![false];
        for node in self.graphs.iter().flat_map(|graph| &graph.nodes) {
            let (position, value) = (adds_offset.len(), node.value);
            let null_if = |may_be_null: bool| if may_be_null { SpaceSet::NULL } else { SpaceSet::default() };
            let start = match (flow_of(value), value.kind()) {
                (Flow::SpaceCast, _) => {
                    let space = value.operand(0).ty().scalar_space().expect("a cast takes pointers");
                    (rules.of_space)(space) | null_if(self.observed[position] && !is_in_object(value.operand(0)))
                }
                (_, ValueKind::Null | ValueKind::Aggregate) if node.start.is_err() => rules.global | SpaceSet::NULL,
                _ => null_if(node.start.is_ok_and(Origin::may_be_null)),
            };
            arriving.push((position, start));
            adds_offset.push(node.adds_offset && self.observed[position]);
        }
        while let Some((node, mut set)) = arriving.pop() {
            if adds_offset[node] && set.has(SpaceSet::NULL) {
                set = set | SpaceSet::NUMBER;
            }
            let new = self.sets[node] | set;
            if std::mem::replace(&mut self.sets[node], new) != new {
                arriving.extend(targets(edges, node).map(|target| (target, new)));
            }
        }
    }
}

/// Where the sorted `edges` lead from a node.
fn targets(edges: &[(usize, usize)], node: usize) -> impl Iterator<Item = usize> {
    let rest = &edges[edges.partition_point(|&(from, _)| from < node)..];
    rest.iter().map_while(move |&(from, to)| (from == node).then_some(to))
}
