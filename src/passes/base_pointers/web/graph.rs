//! The pointers that lead to some chosen ones, and what reaches each of them.

use super::super::BasePointerOptions;
use super::steps::{Purpose, Reader, Step, first_source, is_constant_object, undefined_lanes};
use crate::graph::post_order;
use crate::llvm::{Block, Function, Gep, Instruction, Module, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::ops::BitOr;

const NO_ROOM: &str = "may need new instructions in a block that ends in `catchswitch`, where none may stand";
const OTHER_WIDTH: &str = "changes the width of an offset that is not `inbounds`";

/// An index into `Web::vertices`.
pub type Id = usize;

/// The value to blame for an offset that cannot be known, and what to say of it.
pub type Obstacle<'c> = (Value<'c>, &'static str);

/// What lies on some way to a pointer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Facts(u16);

impl Facts {
    pub const NONE: Self = Self(0);
    pub const OFFSET: Self = Self(1 << 0);
    /// An offset that may leave its object.
    const LOOSE_OFFSET: Self = Self(1 << 1);
    /// Something that gives a pointer which no start has given: a blank, a null, a freeze, or a move of lanes.
    pub const GAP: Self = Self(1 << 2);
    const NULL: Self = Self(1 << 3);
    /// A start that can be a base. With `julia` that is a tracked pointer, and the other starts are told apart.
    pub const BASE: Self = Self(1 << 4);
    pub const ORDINARY: Self = Self(1 << 5);
    pub const OWNED: Self = Self(1 << 6);
    /// Array data that is loaded from the very start of a tracked object.
    pub const LOADED: Self = Self(1 << 7);
    /// Any other start, such as an argument in space 11.
    pub const BORROWED: Self = Self(1 << 8);
    /// A cast from space 0 that is known to give one of Julia's objects. It may be tracked, and need not be.
    pub const CONSTANT_OBJECT: Self = Self(1 << 9);
    /// A blank, or a shuffle that leaves some lanes undefined.
    const UNDEFINED: Self = Self(1 << 10);
    const STARTS: Self = Self(0b111111 << 4);

    pub fn has_any(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    /// Its kinds of start, without null.
    pub fn starts(self) -> Self {
        Self(self.0 & Self::STARTS.0)
    }

    /// Whether it has a start, and each is of one of these kinds.
    pub fn starts_only_from(self, kinds: Self) -> bool {
        self.starts() != Self::NONE && (self.starts() | kinds) == kinds
    }

    /// Whether nothing but `undef` and `poison` leads here.
    pub fn is_blank(self) -> bool {
        !self.has_any(Self::STARTS | Self::NULL)
    }
}

impl BitOr for Facts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

pub struct Vertex<'c> {
    pub value: Value<'c>,
    pub step: Step,
    pub sources: SmallVec<[Id; 2]>,
    users: SmallVec<[Id; 2]>,
    pub facts: Facts,
    pub obstacle: Option<Obstacle<'c>>,
}

impl Vertex<'_> {
    /// The sources that its value is made of.
    pub fn inputs(&self) -> &[Id] {
        if self.step.passes_sources_on() { &self.sources } else { &[] }
    }
}

pub struct Web<'c> {
    pub options: BasePointerOptions,
    pub purpose: Purpose,
    pub vertices: Vec<Vertex<'c>>,
    ids: FxHashMap<Value<'c>, Id>,
}

impl<'c> std::ops::Index<Id> for Web<'c> {
    type Output = Vertex<'c>;

    fn index(&self, id: Id) -> &Vertex<'c> {
        &self.vertices[id]
    }
}

impl<'c> Web<'c> {
    pub fn new(
        module: &Module<'c>,
        function: Function<'c>,
        ends: &[Value<'c>],
        options: &BasePointerOptions,
        purpose: Purpose,
    ) -> Self {
        let mut web = Self { options: options.clone(), purpose, vertices: Vec::new(), ids: FxHashMap::default() };
        web.ids.reserve(3 * ends.len());
        ends.iter().for_each(|&end| _ = web.add(end));
        // As for bases, dead code is no reason to refuse a query.
        let mut dead = FxHashSet::default();
        if purpose == Purpose::Measuring && !ends.is_empty() {
            dead.extend(function.blocks());
            post_order(function.blocks().next(), Block::successors).iter().for_each(|live| _ = dead.remove(live));
        }
        let (reader, mut next) = (Reader { options, purpose, dead }, 0);
        while let Some(vertex) = web.vertices.get(next) {
            let (step, sources) = reader.read(vertex.value);
            let sources: SmallVec<[Id; 2]> = sources.into_iter().map(|source| web.add(source)).collect();
            sources.iter().for_each(|&source| web.vertices[source].users.push(next));
            (web.vertices[next].step, web.vertices[next].sources) = (step, sources);
            next += 1;
        }
        web.find_offsets();
        web.find_starts();
        if web.start_at_frozen_blanks() {
            web.find_offsets();
            web.find_starts();
        }
        web.find_obstacles(module);
        web
    }

    fn add(&mut self, value: Value<'c>) -> Id {
        *self.ids.entry(value).or_insert_with(|| {
            let (sources, users) = Default::default();
            self.vertices.push(Vertex { value, step: Step::Start, sources, users, facts: Facts::NONE, obstacle: None });
            self.vertices.len() - 1
        })
    }

    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.vertices.len()
    }

    pub fn id_of(&self, value: Value<'c>) -> Option<Id> {
        self.ids.get(&value).copied()
    }

    /// The vertices that have this one among their sources.
    pub fn users(&self, id: Id) -> impl Iterator<Item = Id> {
        self[id].users.iter().copied()
    }

    /// Those of them whose values are made of this one's.
    pub fn outputs(&self, id: Id) -> impl Iterator<Item = Id> {
        self.users(id).filter(|&user| self[user].step.passes_sources_on())
    }

    /// The casts and GEPs, each after its input.
    pub fn chains(&self) -> Vec<Id> {
        let is_link = |&id: &Id| self[id].step.has_one_way_back();
        let heads = self.ids().filter(|id| !is_link(id));
        let mut order: Vec<Id> = heads.flat_map(|head| self.outputs(head)).filter(is_link).collect();
        let mut next = 0;
        while let Some(&id) = order.get(next) {
            order.extend(self.outputs(id).filter(is_link));
            next += 1;
        }
        order
    }

    /// Hands on what `own` says of some vertices to all that are made of them.
    pub fn hand_on<T: Copy>(&self, own: impl Fn(Id) -> Option<T>) -> Vec<Option<T>> {
        let mut marks: Vec<Option<T>> = self.ids().map(own).collect();
        let mut pending: Vec<Id> = self.ids().filter(|&id| marks[id].is_some()).collect();
        while let Some(id) = pending.pop() {
            for output in self.outputs(id) {
                if marks[output].is_none() {
                    marks[output] = marks[id];
                    pending.push(output);
                }
            }
        }
        marks
    }

    /// Whether offsets count from null here, so that the address itself is one.
    pub fn counts_from_null(&self, id: Id) -> bool {
        let Vertex { value, step, .. } = self[id];
        step == Step::Ordinary && self.purpose == Purpose::Measuring && !self.options.is_array_data(value.ty())
    }

    /// Gives each vertex its `own` facts, and hands them on.
    fn spread(&mut self, own: impl Fn(&Self, Id) -> Facts) {
        let mut pending: Vec<(Id, Facts)> =
            self.ids().map(|id| (id, own(self, id))).filter(|&(_, facts)| facts != Facts::NONE).collect();
        while let Some((id, facts)) = pending.pop() {
            let all = self[id].facts | facts;
            if std::mem::replace(&mut self.vertices[id].facts, all) != all {
                pending.extend(self.outputs(id).map(|output| (output, all)));
            }
        }
    }

    /// What no offset reaches is a base, however it was made. A merge of bases may still turn out needless.
    fn find_offsets(&mut self) {
        self.spread(|web, id| match web[id].step {
            Step::Gep if !web[id].value.as_gep().is_some_and(Gep::is_inbounds) => Facts::OFFSET | Facts::LOOSE_OFFSET,
            Step::Gep | Step::Lost(_) => Facts::OFFSET,
            Step::Blank => Facts::UNDEFINED,
            Step::Lanes if undefined_lanes(web[id].value).next().is_some() => Facts::UNDEFINED,
            _ if web.counts_from_null(id) => Facts::OFFSET,
            _ => Facts::NONE,
        });
        // Julia roots every lane of a merge of tracked vectors, so it takes twins that have null in the undefined ones.
        let roots_lanes = self.options.is_julia && self.purpose == Purpose::Splitting;
        for vertex in &mut self.vertices {
            let has_offset = vertex.facts.has_any(Facts::OFFSET);
            let is_base = || !has_offset && self.options.can_be_base(vertex.value.ty());
            vertex.step = match vertex.step {
                Step::Hidden(reason) if has_offset => Step::Lost(reason),
                Step::Hidden(_) => Step::Start,
                step @ (Step::Freeze | Step::Lanes) if roots_lanes && vertex.facts.has_any(Facts::UNDEFINED) => step,
                Step::Freeze | Step::Lanes if is_base() => Step::Start,
                Step::Merge if self.options.is_julia && is_base() => Step::Start,
                step => step,
            };
        }
    }

    fn own_start(&self, id: Id) -> Facts {
        let value = self[id].value;
        match self[id].step {
            Step::Blank | Step::Freeze | Step::Lanes => Facts::GAP,
            Step::Null => Facts::NULL | Facts::GAP,
            Step::Ordinary if self.options.may_cast_base_to(value.ty()) && is_constant_object(value.operand(0)) => {
                Facts::CONSTANT_OBJECT
            }
            Step::Ordinary => Facts::ORDINARY,
            Step::Start if self.options.can_be_base(value.ty()) && !value.is_swifterror() => Facts::BASE,
            Step::Start | Step::Lost(_) => Facts::BORROWED,
            _ => Facts::NONE,
        }
    }

    fn find_starts(&mut self) {
        self.spread(Self::own_start);
        // The kind of array data follows from that of its owner.
        self.spread(|web, id| {
            let kind = match web[id].step {
                Step::Owned => Facts::OWNED,
                Step::Loaded => Facts::LOADED,
                _ => return Facts::NONE,
            };
            let owner = web[web[id].sources[0]].facts;
            let is_object = owner.starts_only_from(Facts::BASE | Facts::CONSTANT_OBJECT);
            if is_object && !owner.has_any(Facts::OFFSET) { kind } else { Facts::BORROWED }
        });
    }

    /// A frozen blank is some pointer, and the same one at each use. If there is any, all facts are forgotten.
    fn start_at_frozen_blanks(&mut self) -> bool {
        let frozen = self.vertices.iter_mut().filter(|vertex| vertex.step == Step::Freeze && vertex.facts.is_blank());
        let has_any = frozen.map(|vertex| vertex.step = Step::Start).count() > 0;
        self.vertices.iter_mut().filter(|_| has_any).for_each(|vertex| vertex.facts = Facts::NONE);
        has_any
    }

    fn own_obstacle(&self, module: &Module<'c>, id: Id) -> Option<&'static str> {
        let Vertex { value, step, ref sources, facts, .. } = self[id];
        let space_of = |id: Id| self[id].value.ty().scalar_space();
        let width_of = |id: Id| space_of(id).map(|space| module.pointer_layout(space).index_bits);
        match step {
            Step::Lost(reason) => Some(reason),
            Step::Same if facts.has_any(Facts::LOOSE_OFFSET) && space_of(id) != space_of(sources[0]) => {
                (width_of(id) != width_of(sources[0])).then_some(OTHER_WIDTH)
            }
            Step::Merge => {
                let phi = value.as_instruction()?.as_phi()?;
                phi.block().terminator().is_pad().then_some(NO_ROOM)
            }
            _ => None,
        }
    }

    fn find_obstacles(&mut self, module: &Module<'c>) {
        // A twin's input needs a cast only if some type changes on the way.
        let changes_type =
            |vertex: &Vertex<'c>| vertex.inputs().iter().any(|&input| self[input].value.ty() != vertex.value.ty());
        let may_cast = self.options.is_julia || self.vertices.iter().any(changes_type);
        let follows_pad = |merge: Value<'c>| {
            first_source(merge) == 0 && merge.slots().map(|slot| slot.point_of_use()).any(Instruction::is_pad)
        };
        let own = |id: Id| {
            let lacks_room = may_cast && self[id].step == Step::Merge && follows_pad(self[id].value);
            Some((id, (self[id].value, self.own_obstacle(module, id).or(lacks_room.then_some(NO_ROOM))?)))
        };
        let mut pending: Vec<(Id, Obstacle)> = self.ids().filter_map(own).collect();
        pending.iter().for_each(|&(id, obstacle)| self.vertices[id].obstacle = Some(obstacle));
        while let Some((id, obstacle)) = pending.pop() {
            for user in self[id].users.clone() {
                // Array data is made again from its owner, so it needs that one's parts.
                let is_affected = self[user].step.passes_sources_on() || self[user].facts.starts() != Facts::BORROWED;
                if is_affected && self[user].step != Step::Start && self[user].obstacle.is_none() {
                    self.vertices[user].obstacle = Some(obstacle);
                    pending.push((user, obstacle));
                }
            }
        }
    }

    /// The type of the offsets of a pointer, or of a vector of them.
    pub fn offset_type(&self, module: &Module<'c>, id: Id) -> Type<'c> {
        let ty = self[id].value.ty();
        let space = ty.scalar_space().expect("only pointers have offsets");
        ty.with_scalar(ty.context().integer_type(module.pointer_layout(space).index_bits))
    }
}
