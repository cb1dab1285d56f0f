//! Finds the offsets that must be added to a generic pointer, because they may wrap around in a narrower space.
//!
//! An offset without `inbounds` may leave its object. With 32 bits that can wrap around where 64 bits do not. An access
//! cannot tell, since it needs the pointer back inside its object. A comparison can, and so can a cast to the generic
//! space. The same holds where that cast adds a tag, or the start of a window, which only suits an address inside.
//! So this goes backwards from those, through calls and results, to the offsets that reach them.

use super::Cause;
use super::solver::SiteId;
use super::{ContextId, NodeId, Solution};
use crate::analysis::Source;
use crate::llvm::Opcode;
use rustc_hash::{FxHashMap, FxHashSet};

/// Who needs the exact bits of a pointer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    /// Only those callers that need them of the function's result.
    SomeCallers,
    Always,
}

struct Search<'s, 'a, 'c> {
    solution: &'s Solution<'a, 'c>,
    callers: FxHashMap<ContextId, Vec<SiteId>>,
    needs: FxHashMap<(ContextId, NodeId), Need>,
    /// The greatest need of any result of a call.
    needs_of_sites: FxHashMap<SiteId, Need>,
    pending: Vec<(ContextId, NodeId, Need)>,
}

/// Says whether there was any.
pub fn give_up_on_exposed_offsets(solution: &mut Solution) -> bool {
    const WRAPS: &str = "its offset may wrap around there; `inbounds` would rule that out";
    const NUMBER_WRAPS: &str = "it is made from a number that may lie outside that space, and its bits can be seen";
    let exposed = exposed_offsets(solution);
    for &(id, node, space) in &exposed {
        let is_number = solution.graph(id).nodes[node as usize].value.operation() == Some(Opcode::IntToPtr);
        solution.give_up(id, node, Cause::Unfit(space, if is_number { NUMBER_WRAPS } else { WRAPS }));
    }
    solution.settle();
    !exposed.is_empty()
}

/// Each offset that has to stay generic, with the space that it points into.
fn exposed_offsets(solution: &Solution) -> Vec<(ContextId, NodeId, u32)> {
    let generic = solution.facts.generic;
    let narrower_space = |id: ContextId, node: NodeId| match solution.contexts[id].origins[node as usize].source {
        Source::Space(space) if !generic.keeps_any_offset_from(space) => Some(space),
        _ => None,
    };
    let is_at_risk = |&(id, node): &(ContextId, NodeId)| {
        solution.graph(id).nodes[node as usize].may_wrap && narrower_space(id, node).is_some()
    };
    let nodes = || {
        solution.live.iter().flat_map(|&id| (0..solution.graph(id).nodes.len() as NodeId).map(move |node| (id, node)))
    };
    if !nodes().any(|node| is_at_risk(&node)) {
        return Vec::new();
    }

    let (callers, needs, needs_of_sites, pending) = Default::default();
    let mut search = Search { solution, callers, needs, needs_of_sites, pending };
    solution.live_sites().into_iter().for_each(|(site, callee)| search.callers.entry(callee).or_default().push(site));
    for (id, node) in nodes() {
        let (context, graph) = (&solution.contexts[id], solution.graph(id));
        let is_cast_back = context.origins[node as usize].source == Source::Mixed
            || (context.is_pinned && graph.results.contains(&node));
        if is_cast_back || graph.nodes[node as usize].shows_bits {
            search.note(id, node, Need::Always);
        }
    }

    // What comes of an offset that stays generic is cast back too. Knowing that now saves a search for each such offset.
    let (mut exposed, mut turned_generic) = (Vec::new(), FxHashSet::default());
    while let Some((id, node, need)) = search.pending.pop() {
        search.go_back(id, node, need);
        if let Some(space) = narrower_space(id, node).filter(|_| is_at_risk(&(id, node))) {
            exposed.push((id, node, space));
            let mut later = vec![node];
            while let Some(node) = later.pop() {
                if turned_generic.insert((id, node)) {
                    search.note(id, node, Need::Always);
                    later.extend(solution.graph(id).successors(node));
                }
            }
        }
    }
    exposed
}

impl Search<'_, '_, '_> {
    fn note(&mut self, id: ContextId, node: NodeId, need: Need) {
        if self.needs.get(&(id, node)) < Some(&need) {
            self.needs.insert((id, node), need);
            self.pending.push((id, node, need));
        }
    }

    fn go_back(&mut self, id: ContextId, node: NodeId, need: Need) {
        let (solution, graph) = (self.solution, self.solution.graph(id));
        graph.predecessors(node).for_each(|input| self.note(id, input, need));

        if let Ok(position) = graph.parameters.binary_search(&node) {
            for (caller, site) in self.callers.get(&id).cloned().unwrap_or_default() {
                let of_caller =
                    if need == Need::Always { Some(&need) } else { self.needs_of_sites.get(&(caller, site)) };
                if let Some(&need) = of_caller {
                    self.note(caller, solution.graph(caller).sites[site as usize].arguments[position], need);
                }
            }
        }

        let Some(number) = graph.site_giving(node) else { return };
        let (site, Some(callee)) = (&graph.sites[number as usize], solution.contexts[id].callees[number as usize])
        else {
            return;
        };
        let called = solution.graph(callee);
        self.note(callee, called.results.start + (node - site.results.start), Need::SomeCallers);
        if self.needs_of_sites.get(&(id, number)) < Some(&need) {
            self.needs_of_sites.insert((id, number), need);
            for (&parameter, &argument) in called.parameters.iter().zip(&site.arguments) {
                if self.needs.contains_key(&(callee, parameter)) {
                    self.note(id, argument, need);
                }
            }
        }
    }
}
