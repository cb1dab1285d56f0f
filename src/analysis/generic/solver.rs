//! Pushes origins through the graphs until nothing changes.
//!
//! A function has a *home* context, which is the function itself, and up to a limit of *keyed* ones, one for each
//! combination of its arguments' spaces. Calls that get no keyed context share the home. Origins only ever grow, and a
//! call moves on to another context when its arguments do.

use super::facts::ModuleFacts;
use super::graph::Node;
use super::origin::{NUMBER, Nullness};
use super::reader;
use super::webs::stays_in_its_space;
use super::{Cause, ClassId, Graph, NodeId, Origin};
use crate::analysis::Source;
use crate::llvm::Function;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

pub type ContextId = usize;

/// A call, by its context and its number there.
pub type SiteId = (ContextId, u32);

/// A function as it is for some of its callers.
pub struct Context<'c> {
    graph: usize,
    /// The source of each parameter. The home has none.
    pub key: Option<Vec<Source>>,
    pub origins: Vec<Origin>,
    /// The context that each site calls.
    pub callees: Vec<Option<ContextId>>,
    pub causes: Vec<(NodeId, Cause<'c>)>,
    /// Whether callers that we do not see rely on its signature.
    pub is_pinned: bool,
    /// Some of these may have moved on.
    callers: Vec<SiteId>,
    /// How many calls from other contexts come here now.
    caller_count: u32,
}

#[derive(Default)]
struct Versions {
    home: Option<ContextId>,
    keyed: Vec<ContextId>,
    by_key: FxHashMap<Vec<Source>, ContextId>,
}

pub struct Solution<'a, 'c> {
    pub facts: ModuleFacts<'a, 'c>,
    graphs: Vec<Graph<'c>>,
    numbers: FxHashMap<Function<'c>, usize>,
    versions: Vec<Versions>,
    pub contexts: Vec<Context<'c>>,
    /// The contexts that a caller from outside leads to, function by function, each home first.
    pub live: Vec<ContextId>,
    changed_nodes: Vec<(ContextId, NodeId)>,
    waiting_sites: Vec<SiteId>,
    is_waiting: FxHashSet<SiteId>,
    /// Whether a call went to a home because of the limit.
    pub has_reached_limit: bool,
    /// The calls that may not move on any more.
    fixed_callees: FxHashMap<SiteId, ContextId>,
    /// What each class of shared cells holds, and the nodes that stand for it.
    classes: FxHashMap<ClassId, (Origin, Vec<(ContextId, NodeId)>)>,
}

/// Whether `wide` describes all the arguments that `narrow` does.
fn covers(wide: &[Source], narrow: &[Source]) -> bool {
    wide.iter().zip(narrow).all(|(&wide, &narrow)| wide.or(narrow) == wide)
}

impl<'a, 'c> Solution<'a, 'c> {
    /// Solves all graphs once, without the checks that need a whole solution.
    pub(super) fn first_guess(facts: ModuleFacts<'a, 'c>) -> Self {
        let module = facts.module;
        let graphs: Vec<Graph> = module.definitions().map(|function| reader::read(&facts, function)).collect();
        let numbers = graphs.iter().enumerate().map(|(number, graph)| (graph.function, number)).collect();
        let versions = graphs.iter().map(|_| Versions::default()).collect();
        let (contexts, live, changed_nodes, waiting_sites, is_waiting, has_reached_limit, fixed_callees, classes) =
            Default::default();
        let mut solution = Self {
            facts,
            graphs,
            numbers,
            versions,
            contexts,
            live,
            changed_nodes,
            waiting_sites,
            is_waiting,
            has_reached_limit,
            fixed_callees,
            classes,
        };

        for number in 0..solution.graphs.len() {
            if !solution.can_change(number) {
                solution.home(number);
                solution.settle();
            }
        }
        if !solution.has_reached_limit {
            solution.merge_blank_calls();
        }
        solution
    }

    pub fn graph(&self, context: ContextId) -> &Graph<'c> {
        &self.graphs[self.contexts[context].graph]
    }

    /// How many copies of functions it needs.
    pub fn copies(&self) -> usize {
        self.live.windows(2).filter(|pair| self.contexts[pair[0]].graph == self.contexts[pair[1]].graph).count()
    }

    /// Whether the original function need not keep its signature.
    pub fn may_take_original(&self, context: ContextId) -> bool {
        self.can_change(self.contexts[context].graph)
    }

    fn can_change(&self, number: usize) -> bool {
        self.facts.changeable.get(&self.graphs[number].function).is_some_and(|allowed| allowed.can_change)
    }

    fn home(&mut self, number: usize) -> ContextId {
        let home = self.versions[number].home.unwrap_or_else(|| self.add_context(number, None));
        *self.versions[number].home.insert(home)
    }

    fn add_context(&mut self, number: usize, key: Option<Vec<Source>>) -> ContextId {
        let (id, graph) = (self.contexts.len(), &self.graphs[number]);
        let (origins, callees) = (vec![Origin::UNDEFINED; graph.nodes.len()], vec![None; graph.sites.len()]);
        let is_pinned = key.is_none() && !self.can_change(number);
        self.contexts.push(Context {
            graph: number,
            key,
            origins,
            callees,
            causes: Vec::new(),
            is_pinned,
            callers: Vec::new(),
            caller_count: 0,
        });
        self.start(id);
        id
    }

    fn start(&mut self, id: ContextId) {
        let (number, is_pinned) = (self.contexts[id].graph, self.contexts[id].is_pinned);
        // The first call comes first, so that most calls know their arguments when their turn comes.
        (0..self.graphs[number].sites.len() as u32).rev().for_each(|site| self.wait((id, site)));
        for node in 0..self.graphs[number].nodes.len() as NodeId {
            match self.graphs[number].nodes[node as usize].start {
                Ok(origin) => self.raise(id, node, origin),
                Err(cause) => self.give_up(id, node, cause),
            }
            if let Some(class) = self.graphs[number].nodes[node as usize].class {
                let (origin, nodes) = self.classes.entry(class).or_insert((Origin::UNDEFINED, Vec::new()));
                nodes.push((id, node));
                let origin = *origin;
                self.follow_class(id, node, origin);
            }
        }
        for position in 0..if is_pinned { self.graphs[number].parameters.len() } else { 0 } {
            let cause = Cause::Hidden(
                "is a parameter of a function that is exported, is never called or has its address taken",
            );
            self.give_up(id, self.graphs[number].parameters[position], cause);
        }
    }

    /// Past the limit, a home holds origins from contexts that all calls have since left. This solves the others alone.
    pub(super) fn start_again(&mut self) {
        self.find_live();
        self.fixed_callees = self.live_sites().into_iter().collect();
        self.classes.clear();
        for context in &mut self.contexts {
            context.origins.fill(Origin::UNDEFINED);
            context.callees.fill(None);
            (context.causes, context.callers) = Default::default();
        }
        self.live.clone().into_iter().for_each(|id| self.start(id));
        self.settle();
    }

    fn wait(&mut self, site: SiteId) {
        if self.is_waiting.insert(site) {
            self.waiting_sites.push(site);
        }
    }

    pub(super) fn give_up(&mut self, id: ContextId, node: NodeId, cause: Cause<'c>) {
        let context = &mut self.contexts[id];
        if std::mem::replace(&mut context.origins[node as usize], Origin::MIXED) != Origin::MIXED {
            context.causes.push((node, cause));
            self.changed_nodes.push((id, node));
        }
    }

    /// Each version names its own cause, since the one where the class became mixed may be dropped.
    fn follow_class(&mut self, id: ContextId, node: NodeId, origin: Origin) {
        match origin {
            Origin::MIXED => {
                self.give_up(id, node, Cause::Hidden("shares its memory with a pointer of another or no known space"))
            }
            _ => self.raise(id, node, origin),
        }
    }

    fn pass_to_class(&mut self, class: ClassId, origin: Origin) {
        let (known, nodes) = self.classes.get_mut(&class).expect("its node has been started");
        let new = known.or(origin);
        if std::mem::replace(known, new) != new {
            nodes.clone().into_iter().for_each(|(id, node)| self.follow_class(id, node, new));
        }
    }

    pub(super) fn origin_of_class(&self, class: ClassId) -> Origin {
        self.classes.get(&class).map_or(self.facts.memory.classes[class as usize].start, |&(origin, _)| origin)
    }

    /// The space of the pointers that a class of cells is going to hold.
    pub fn space_in_memory(&self, class: ClassId) -> u32 {
        let generic = self.facts.generic;
        let space = self.origin_of_class(class).space(generic);
        if self.facts.memory.classes[class as usize].stays_generic(generic, space) { generic.space } else { space }
    }

    /// Lets a node also be `arriving`.
    fn raise(&mut self, id: ContextId, node: NodeId, mut arriving: Origin) {
        let (old, rules) = (self.contexts[id].origins[node as usize], &self.graph(id).nodes[node as usize]);
        if rules.adds_offset && arriving.may_be_null() {
            arriving.null = Nullness::Offset;
        }
        let new = old.or(arriving);
        let cause = match (old.source, arriving.source, new.source) {
            _ if new == old => return,
            (Source::Space(first), Source::Space(second), Source::Mixed) => Some(match rules.value.as_instruction() {
                None if !rules.value.is_constant() && rules.class.is_none() => Cause::CallersDisagree(first, second),
                _ => Cause::Met(first, second),
            }),
            (.., Source::Space(space)) => self.obstacle(rules, new, space).map(|reason| Cause::Unfit(space, reason)),
            _ => None,
        };
        match cause {
            Some(cause) => self.give_up(id, node, cause),
            None => {
                self.contexts[id].origins[node as usize] = new;
                self.changed_nodes.push((id, node));
            }
        }
    }

    fn obstacle(&self, node: &Node, origin: Origin, space: u32) -> Option<&'static str> {
        let generic = self.facts.generic;
        let shows_null = (node.adds_offset || node.masks) && node.is_observed && origin.may_be_null();
        let class = node.class.map(|class| &self.facts.memory.classes[class as usize]);
        if class.is_some_and(|class| class.is_moved_with_others && class.stays_generic(generic, space)) {
            Some("it is moved as part of an aggregate, and its memory has to hold a generic pointer")
        } else if node.needs_same_number && space != generic.space && !generic.has_same_number(space) {
            Some("it is loaded as a number")
        } else if !stays_in_its_space(generic, space, node.distance) || (node.has_large_offsets && origin.may_be_null())
        {
            Some("it is made from a number, with an offset that may lead to another space")
        } else if node.needs_same_layout && !generic.has_same_layout(space) {
            Some("it is moved as part of an aggregate, whose layout would change")
        } else if node.needs_plain_null && !generic.has_plain_null(space) {
            Some("it is cleared with zeros, which are not null there")
        } else if node.needs_same_bits && !generic.has_same_bits(space) {
            Some("its mask may mean something else there")
        } else if shows_null && !generic.has_same_null(space) {
            Some("it may be an offset from null, which has other bits there; `inbounds` would rule that out")
        } else {
            None
        }
    }

    pub(super) fn settle(&mut self) {
        loop {
            while let Some((id, node)) = self.changed_nodes.pop() {
                self.pass_on(id, node);
            }
            let Some(site) = self.waiting_sites.pop() else { return };
            self.is_waiting.remove(&site);
            let callee = self.fixed_callees.get(&site).copied().unwrap_or_else(|| self.choose_callee(site));
            self.connect(site, callee);
        }
    }

    fn pass_on(&mut self, id: ContextId, node: NodeId) {
        let (graph, origin) = (self.graph(id), self.contexts[id].origins[node as usize]);
        let (successors, sites): (SmallVec<[_; 8]>, SmallVec<[_; 8]>) =
            (graph.successors(node).collect(), graph.sites_taking(node).collect());
        let (is_result, class) = (graph.results.contains(&node), graph.nodes[node as usize].class);
        class.into_iter().for_each(|class| self.pass_to_class(class, origin));
        successors.into_iter().for_each(|successor| self.raise(id, successor, origin));
        sites.into_iter().for_each(|site| self.wait((id, site)));
        for position in 0..if is_result { self.contexts[id].callers.len() } else { 0 } {
            let (caller, site) = self.contexts[id].callers[position];
            if self.contexts[caller].callees[site as usize] == Some(id) {
                self.take_results((caller, site), id);
            }
        }
    }

    fn take_results(&mut self, (caller, site): SiteId, callee: ContextId) {
        let (results, function) =
            (self.graph(caller).sites[site as usize].results.clone(), self.graph(callee).function);
        for (result, returned) in results.zip(self.graph(callee).results.clone()) {
            match self.contexts[callee].is_pinned {
                true => self.give_up(caller, result, Cause::ReturnedBy(function)),
                false => self.raise(caller, result, self.contexts[callee].origins[returned as usize]),
            }
        }
    }

    /// What stays in the generic space needs no copy of its own.
    fn key_of(&self, (caller, site): SiteId) -> Vec<Source> {
        let sources = self.graph(caller).sites[site as usize]
            .arguments
            .iter()
            .map(|&node| self.contexts[caller].origins[node as usize].source);
        sources
            .map(|source| if source == Source::Space(self.facts.generic.space) { Source::Mixed } else { source })
            .collect()
    }

    fn choose_callee(&mut self, (caller, site): SiteId) -> ContextId {
        let function = self.graph(caller).sites[site as usize].callee;
        let (number, limit, key) =
            (self.numbers[&function], self.facts.changeable[&function].copies as usize, self.key_of((caller, site)));
        let current = self.contexts[caller].callees[site as usize];
        let needs_copy_for_result = !self.can_change(number) && !self.graphs[number].results.is_empty();
        let is_generic = key.iter().all(|&source| source == Source::Mixed);
        if limit == 0
            || (is_generic && !needs_copy_for_result)
            || current.is_some_and(|id| self.contexts[id].key.is_none())
        {
            return self.home(number);
        }

        let (versions, contexts) = (&mut self.versions[number], &mut self.contexts);
        let known = versions.by_key.get(&key).copied();
        if let Some(known) = known.filter(|&id| contexts[id].caller_count > 0 || id == caller) {
            return known;
        }
        // A context that serves this call alone grows with it.
        let own = current.filter(|&id| id != caller && contexts[id].caller_count == 1);
        if let Some(id) =
            own.filter(|&id| known.is_none() && contexts[id].key.as_ref().is_some_and(|old| covers(&key, old)))
        {
            versions.by_key.remove(&contexts[id].key.replace(key.clone()).unwrap_or_default());
            versions.by_key.insert(key, id);
            return id;
        }
        // Those that all calls have left cost no copy, but they did cost time.
        let in_use = || versions.keyed.iter().filter(|&&id| contexts[id].caller_count > 0 && Some(id) != own).count();
        if (versions.keyed.len() >= limit && in_use() >= limit)
            || (known.is_none() && versions.keyed.len() >= limit.saturating_mul(4))
        {
            self.has_reached_limit = true;
            return self.home(number);
        }
        known.unwrap_or_else(|| {
            let id = self.add_context(number, Some(key.clone()));
            self.versions[number].keyed.push(id);
            self.versions[number].by_key.insert(key, id);
            id
        })
    }

    fn connect(&mut self, (caller, site): SiteId, callee: ContextId) {
        let old = self.contexts[caller].callees[site as usize].replace(callee);
        if old != Some(callee) {
            old.filter(|&old| old != caller).into_iter().for_each(|old| self.contexts[old].caller_count -= 1);
            self.contexts[callee].caller_count += u32::from(callee != caller);
            self.contexts[callee].callers.push((caller, site));
            self.take_results((caller, site), callee);
        }
        for position in 0..self.graph(callee).parameters.len() {
            let argument = self.graph(caller).sites[site as usize].arguments[position];
            self.raise(
                callee,
                self.graph(callee).parameters[position],
                self.contexts[caller].origins[argument as usize],
            );
        }
    }

    fn find_live(&mut self) {
        let mut is_live: Vec<bool> = self.contexts.iter().map(|context| context.is_pinned).collect();
        let mut pending: Vec<ContextId> = (0..is_live.len()).filter(|&id| is_live[id]).collect();
        while let Some(id) = pending.pop() {
            let callees = self.contexts[id].callees.iter().flatten();
            pending.extend(callees.filter(|&&callee| !std::mem::replace(&mut is_live[callee], true)));
        }
        let in_order = self.versions.iter().flat_map(|versions| versions.home.iter().chain(&versions.keyed));
        self.live = in_order.copied().filter(|&id| is_live[id]).collect();
    }

    pub(super) fn live_sites(&self) -> Vec<(SiteId, ContextId)> {
        let sites_of = |&id: &ContextId| {
            (0..).zip(&self.contexts[id].callees).filter_map(move |(site, &callee)| Some(((id, site), callee?)))
        };
        self.live.iter().flat_map(sites_of).collect()
    }

    /// Null fits any space, so a call with one shares the copy of another call if that gives the same result.
    fn merge_blank_calls(&mut self) {
        self.find_live();
        let blanks =
            |id: ContextId| self.contexts[id].key.iter().flatten().filter(|&&source| source == Source::Nothing).count();
        let can_serve = |wide: ContextId, narrow: ContextId| {
            let (wide_context, narrow_context) = (&self.contexts[wide], &self.contexts[narrow]);
            let fits = |(&wide, &narrow): (&Source, &Source)| {
                wide == narrow || (narrow == Source::Nothing && wide != Source::Mixed)
            };
            let same_result = |node: NodeId| {
                let (theirs, own) = (wide_context.origins[node as usize], narrow_context.origins[node as usize]);
                theirs.source == own.source || (own.is_blank() && !own.may_be_number() && theirs != Origin::MIXED)
            };
            let keys = wide_context.key.as_ref().zip(narrow_context.key.as_ref());
            keys.is_some_and(|(wide, narrow)| wide.iter().zip(narrow).all(fits))
                && self.graph(wide).results.clone().all(same_result)
        };
        let mut heirs = FxHashMap::default();
        for family in self.live.chunk_by(|&first, &second| self.contexts[first].graph == self.contexts[second].graph) {
            for &id in family.iter().filter(|&&id| blanks(id) > 0) {
                let heir =
                    family.iter().copied().filter(|&other| can_serve(other, id)).min_by_key(|&other| blanks(other));
                heirs.extend(heir.filter(|&heir| heir != id).map(|heir| (id, heir)));
            }
        }
        for ((caller, site), heir) in
            self.live_sites().into_iter().filter_map(|(site, callee)| Some((site, *heirs.get(&callee)?)))
        {
            // The caller keeps what it knows of the result, which is at least as exact.
            self.contexts[caller].callees[site as usize] = Some(heir);
            self.contexts[heir].caller_count += 1;
            self.connect((caller, site), heir);
        }
        self.settle();
    }

    /// An offset from nothing but null is a number, and no null can stand in for it. Says whether there was any.
    pub(super) fn give_up_on_numbers(&mut self) -> bool {
        self.find_live();
        for position in 0..self.live.len() {
            let id = self.live[position];
            for node in 0..self.contexts[id].origins.len() {
                let origin = self.contexts[id].origins[node];
                if origin.is_blank() && origin.may_be_number() && self.graph(id).nodes[node].adds_offset {
                    self.give_up(id, node as NodeId, NUMBER);
                }
            }
        }
        let found_any = !self.changed_nodes.is_empty();
        self.settle();
        found_any
    }

    /// A copy that was made for its result's sake has no purpose if that stays generic. Says whether there was any.
    pub(super) fn drop_idle_copies(&mut self) -> bool {
        let stays = |origin: Origin| origin.space(self.facts.generic) == self.facts.generic.space;
        let is_idle = |id: ContextId| {
            let (context, graph) = (&self.contexts[id], self.graph(id));
            !context.is_pinned
                && graph
                    .parameters
                    .iter()
                    .copied()
                    .chain(graph.results.clone())
                    .all(|node| stays(context.origins[node as usize]))
        };
        let idle: Vec<_> = self
            .live_sites()
            .into_iter()
            .filter(|&(_, callee)| !self.may_take_original(callee) && is_idle(callee))
            .collect();
        for ((caller, site), callee) in idle.iter().copied() {
            self.contexts[caller].callees[site as usize] = self.versions[self.contexts[callee].graph].home;
        }
        self.find_live();
        !idle.is_empty()
    }
}
