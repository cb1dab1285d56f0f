//! Finds where each pointer of a web gets one of its parts from, so that a merge has a twin only if its inputs differ.

use super::super::dominators::{List, outermost};
use super::graph::{Facts, Id, Web};
use super::steps::Step;
use crate::llvm::{Block, Function, GepStep, Module, OrderedBlock, Value};
use rustc_hash::FxHashMap;
use smallvec::smallvec;
use std::cell::OnceCell;

/// What a pointer is taken apart into. Its address is the offset, added to the start, the data or else the owner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// The pointer that the offset counts from.
    Start,
    /// Julia's tracked object.
    Owner,
    /// The pointer in space 0 under one of Julia's.
    Data,
    Offset,
}

/// How a vertex comes by its part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role<'c> {
    /// It exists. `None` is null, or the offset 0.
    Given(Option<Value<'c>>),
    /// Any value will do.
    Blank,
    /// It is that of another vertex.
    Passed(Id),
    /// It is an offset that has to be worked out.
    Sum,
    /// It is chosen from those of the inputs.
    Twin,
}

/// Says which blocks dominate which, and only finds that out when it is asked.
pub struct Dominance<'c> {
    pub function: Function<'c>,
    blocks: OnceCell<FxHashMap<Block<'c>, OrderedBlock<'c>>>,
}

impl<'c> Dominance<'c> {
    pub fn new(function: Function<'c>) -> Self {
        Self { function, blocks: OnceCell::new() }
    }

    /// Whether `value` exists on each way into `block`.
    fn precedes(&self, value: Value<'c>, block: Block<'c>) -> bool {
        let Some(definition) = value.as_instruction() else { return true };
        let list = || self.function.ordered_blocks().into_iter().map(|ordered| (ordered.block, ordered)).collect();
        let place = |block| self.blocks.get_or_init(list).get(&block).copied();
        // The result of an invoke exists on only one of its edges.
        definition.next().is_some()
            && definition.block() != block
            && place(definition.block()).zip(place(block)).is_some_and(|(first, second)| first.dominates(second))
    }
}

/// The vertices are those of the web, and after them one for null.
pub struct Suppliers<'c> {
    pub roles: Vec<Role<'c>>,
    /// For each vertex, the one whose part it uses. The role of that one is neither `Blank` nor `Passed`.
    pub of: Vec<Id>,
}

impl<'c> Suppliers<'c> {
    pub fn new(
        module: &Module<'c>,
        web: &Web<'c>,
        part: Part,
        starts: Option<&Self>,
        dominance: &Dominance<'c>,
    ) -> Self {
        let fixed = if part == Part::Offset { fixed_offsets(module, web) } else { Vec::new() };
        let role = |id: Id| match fixed.get(id) {
            _ if web[id].obstacle.is_some() => Role::Given(None),
            _ if web[id].facts.is_blank() => Role::Blank,
            Some(&Some(0)) => Role::Given(None),
            Some(&Some(bytes)) => Role::Given(Some(web.offset_type(module, id).scalar().integer(bytes))),
            _ => match starts.map(|starts| starts.of[id]) {
                Some(start) if start != id && web[id].facts.starts() == Facts::LOADED => Role::Passed(start),
                _ => role_in(web, id, part),
            },
        };
        let roles: Vec<Role> = web.ids().map(role).chain([Role::Given(None)]).collect();
        let null = roles.len() - 1;

        // First take blanks, freezes and lanes for harmless, and then go over the vertices for which they are not.
        let mut holders = FxHashMap::<Value, Id>::default();
        let inputs_of = |(id, &role): (Id, &Role<'c>)| -> List {
            match role {
                Role::Given(Some(value)) => {
                    [*holders.entry(value).or_insert(id)].into_iter().filter(|&one| one != id).collect()
                }
                Role::Given(None) | Role::Blank if id != null => smallvec![null],
                Role::Passed(source) => smallvec![source],
                Role::Twin => web[id].inputs().iter().copied().filter(|&input| roles[input] != Role::Blank).collect(),
                _ => List::new(),
            }
        };
        let mut inputs: Vec<List> = roles.iter().enumerate().map(inputs_of).collect();
        let mut suppliers = Self { of: outermost(&inputs), roles };
        let doubtful = suppliers.doubtful(web, part, &inputs, dominance);
        if doubtful.contains(&true) {
            for (id, inputs) in inputs.iter_mut().enumerate() {
                match (doubtful[id], suppliers.roles[id]) {
                    (true, Role::Twin) if web[id].step == Step::Merge => *inputs = web[id].sources.clone(),
                    (true, Role::Twin) => inputs.clear(),
                    _ => {}
                }
            }
            suppliers.of = outermost(&inputs);
        }
        suppliers
    }

    /// The part of a vertex, if it takes no new instruction.
    pub fn given(&self, id: Id) -> Option<Option<Value<'c>>> {
        if let Role::Given(value) = self.roles[self.of[id]] { Some(value) } else { None }
    }

    /// Whether a vertex that could have a twin may use the part of its supplier instead.
    fn may_share(&self, web: &Web<'c>, id: Id, part: Part, dominance: &Dominance<'c>) -> bool {
        let (vertex, given) = (&web[id], self.given(id));
        if given == Some(None) {
            return true;
        }
        let value = given.flatten().unwrap_or(web[self.of[id]].value);
        let is_defined = || given.is_some() && value.is_well_defined();
        let has_blank = vertex.sources.iter().any(|&source| self.roles[source] == Role::Blank);
        let is_harmless = || match part {
            // Where the blank is chosen, Julia would root the value too. It may be no object there.
            Part::Owner => is_defined() || value.as_instruction().is_none(),
            // A sum may be poison there, which is worse than undef.
            Part::Offset => given.is_some(),
            Part::Start | Part::Data => true,
        };
        let phi = vertex.value.as_instruction().and_then(|merge| merge.as_phi());
        let fits_blank = || is_harmless() && phi.is_none_or(|phi| dominance.precedes(value, phi.block()));
        (!has_blank || fits_blank())
            && match vertex.step {
                Step::Freeze => is_defined(),
                Step::Lanes => !value.ty().is_vector(),
                _ => true,
            }
    }

    /// Marks the vertices that may not share, and those that have the same supplier through them.
    fn doubtful(&self, web: &Web<'c>, part: Part, inputs: &[List], dominance: &Dominance<'c>) -> Vec<bool> {
        let shares = |&id: &Id| self.roles[id] == Role::Twin && self.of[id] != id;
        let is_plain = |id: Id| web[id].step == Step::Merge && inputs[id].len() == web[id].sources.len();
        let mut pending: Vec<Id> =
            web.ids().filter(shares).filter(|&id| !is_plain(id) && !self.may_share(web, id, part, dominance)).collect();
        let mut doubtful = vec![false; self.roles.len()];
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut doubtful[id], true) {
                let takes_it = |&user: &Id| self.of[user] == self.of[id] && self.of[user] != user;
                pending
                    .extend(web.users(id).filter(takes_it).filter(|&user| !matches!(self.roles[user], Role::Given(_))));
            }
        }
        doubtful
    }
}

fn role_in<'c>(web: &Web<'c>, id: Id, part: Part) -> Role<'c> {
    let (vertex, value) = (&web[id], web[id].value);
    match (part, vertex.step) {
        (Part::Offset, Step::Gep | Step::Ordinary) => Role::Sum,
        (_, Step::Same | Step::Gep) => Role::Passed(vertex.sources[0]),
        (_, step) if step.can_have_twins() => Role::Twin,
        (Part::Start, step) if step != Step::Null => Role::Given(Some(value)),
        (Part::Owner, Step::Start) if vertex.facts.starts() == Facts::BASE => Role::Given(Some(value)),
        (Part::Owner, Step::Owned | Step::Loaded) if vertex.facts.starts() != Facts::BORROWED => {
            Role::Passed(vertex.sources[0])
        }
        (Part::Owner, Step::Ordinary) if vertex.facts.starts() == Facts::CONSTANT_OBJECT => {
            Role::Given(Some(value.operand(0)))
        }
        (Part::Data, Step::Ordinary) => Role::Given(Some(value.operand(0))),
        (Part::Data, Step::Owned) => Role::Given(Some(value.operand(1))),
        _ => Role::Given(None),
    }
}

/// The offsets that are one known number in every lane.
fn fixed_offsets<'c>(module: &Module<'c>, web: &Web<'c>) -> Vec<Option<i128>> {
    let is_zero = |id: Id| {
        !web[id].facts.has_any(Facts::OFFSET) || !(web[id].step.passes_sources_on() || web.counts_from_null(id))
    };
    let mut fixed: Vec<Option<i128>> = web.ids().map(|id| is_zero(id).then_some(0)).collect();
    let add = |sum: i128, GepStep { index, bytes, scalable }: GepStep| {
        let count = index.map_or(Some(1), Value::as_signed_integer).filter(|&count| count == 0 || !scalable)?;
        Some(sum.wrapping_add(i128::from(count).wrapping_mul(bytes.into())))
    };
    for id in web.chains() {
        let gep = web[id].value.as_gep().filter(|_| web[id].step == Step::Gep);
        fixed[id] = fixed[web[id].sources[0]]
            .and_then(|start| gep.map_or(Some(start), |gep| gep.steps(module).into_iter().try_fold(start, add)));
    }
    fixed
}
