//! Decides how each merge is made again, or why it stays.

use super::super::BasePointerOptions;
use super::super::options::is_julias;
use super::super::web::{Facts, Id, Obstacle, Part, Parts, Purpose, Step, Web};
use super::options::SplitOptions;
use super::reloading::hindrances;
use super::{casts, logical};
use crate::graph::{Reach, post_order};
use crate::llvm::{Function, Instruction, Module, Opcode, Type, Value};
use crate::targets::Target;
use std::cell::OnceCell;

const MIXED: &str = "merges tracked pointers with untracked ones";
const BORROWED: &str = "merges pointers that have no tracked base";
const MIXED_DATA: &str = "merges array data of which some has no tracked array";
const UNTRACKED_FIELDS: &str = "holds untracked pointers in an aggregate";

/// How a pointer is made again. All but the first add the offset.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Undefined,
    /// From this part, by a cast if need be.
    Cast(Part),
    /// By `julia.gc_loaded`.
    Call,
    /// By a load from the owner, at the merge that supplies the start.
    Load,
}

/// For one function.
pub struct Plan<'a, 'c> {
    pub parts: Parts<'a, 'c>,
    pub replaced: Vec<(Id, Form)>,
    pub staying: Vec<(Value<'c>, Obstacle<'c>)>,
}

pub struct Planner<'a, 'c> {
    module: &'a Module<'c>,
    options: BasePointerOptions,
    has_fixed_arrays: bool,
    target: Target<'a, 'c>,
    holds_collected: Reach<Type<'c>>,
    holds_untracked: Reach<Type<'c>>,
}

fn holds<'c>(answers: &mut Reach<Type<'c>>, ty: Type<'c>, is_wanted: impl Fn(Type<'c>) -> bool) -> bool {
    answers.from(ty, |ty, parts| {
        parts.extend(ty.parts());
        is_wanted(ty)
    })
}

impl<'a, 'c> Planner<'a, 'c> {
    pub fn new(module: &'a Module<'c>, options: &SplitOptions) -> Self {
        let (holds_collected, holds_untracked) = Default::default();
        let has_fixed_arrays = options.fixed_arrays;
        let target = Target::of(module);
        Self { module, options: options.for_bases(), has_fixed_arrays, target, holds_collected, holds_untracked }
    }

    /// The phis and selects of collected pointers, or of aggregates with some.
    fn merges_in(&mut self, function: Function<'c>) -> Vec<Value<'c>> {
        let options = &self.options;
        let is_chosen = |ty: Type| options.collects(ty) && (!options.is_julia || is_julias(ty));
        let merges = function.instructions().filter(|merge| matches!(merge.opcode(), Opcode::Phi | Opcode::Select));
        merges.map(Instruction::value).filter(|merge| holds(&mut self.holds_collected, merge.ty(), is_chosen)).collect()
    }

    /// Gives `None` if there is nothing to do or to say.
    pub fn plan(&mut self, function: Function<'c>) -> Option<Plan<'a, 'c>> {
        let merges = Some(self.merges_in(function)).filter(|merges| !merges.is_empty())?;
        let parts = Parts::new(
            self.module,
            function,
            Web::new(self.module, function, &merges, &self.options, Purpose::Splitting),
        );
        let (web, hindered) = (&parts.web, OnceCell::new());
        let hindrance = |id: Id| hindered.get_or_init(|| hindrances(function, &parts, self.has_fixed_arrays))[id];
        let of_target = [
            self.target.has_logical_pointers().then(|| logical::hindrances(self.module, &parts)),
            (self.options.through_casts && !self.options.is_julia).then(|| casts::hindrances(self.target, &parts)),
        ];
        let target_hindrance = |id: Id| of_target.iter().flatten().find_map(|reasons| reasons[id]);
        let (mut replaced, mut staying) = (Vec::new(), Vec::new());
        // The merges are the first vertices.
        for (id, &merge) in merges.iter().enumerate() {
            let is_untracked = |ty: Type| self.options.collects(ty) && !self.options.can_be_base(ty);
            let is_derived =
                web[id].facts.has_any(Facts::OFFSET) || holds(&mut self.holds_untracked, merge.ty(), is_untracked);
            match web[id].obstacle {
                Some(obstacle) => staying.extend(is_derived.then_some((merge, obstacle))),
                None if web[id].step != Step::Merge => {
                    staying.extend(is_derived.then_some((merge, (merge, UNTRACKED_FIELDS))))
                }
                None if !is_derived && parts.supplier(id, Part::Start) == id => {}
                None => match target_hindrance(id).map_or_else(|| form_of(&parts, id, hindrance), Err) {
                    Ok(form) => replaced.push((id, form)),
                    Err(reason) => staying.push((merge, (merge, reason))),
                },
            }
        }
        // Two freezes of one poison may differ, so the freeze of a pointer gives way to those of its parts.
        if web.vertices.iter().any(|vertex| vertex.step == Step::Freeze) {
            let ends = replaced.iter().map(|&(id, _)| id);
            let earlier = post_order(ends, |id| web[id].inputs().iter().copied());
            let form = |id| (id, form_of(&parts, id, hindrance).expect("what leads to a split merge can be split"));
            replaced.extend(earlier.into_iter().filter(|&id| web[id].step == Step::Freeze).map(form));
        }
        (!replaced.is_empty() || !staying.is_empty()).then_some(Plan { parts, replaced, staying })
    }
}

fn form_of(parts: &Parts, id: Id, hindrance: impl Fn(Id) -> Option<&'static str>) -> Result<Form, &'static str> {
    let (options, facts) = (&parts.web.options, parts.web[id].facts);
    match facts.starts() {
        _ if facts.is_blank() => Ok(Form::Undefined),
        _ if !options.is_julia => Ok(Form::Cast(Part::Start)),
        _ if facts.has_any(Facts::BASE) && facts.starts_only_from(Facts::BASE | Facts::CONSTANT_OBJECT) => {
            Ok(Form::Cast(Part::Owner))
        }
        _ if parts.given(id, Part::Start).is_some() => Ok(Form::Cast(Part::Start)),
        _ if facts.starts_only_from(Facts::ORDINARY | Facts::CONSTANT_OBJECT) => Ok(Form::Cast(Part::Data)),
        starts if starts.has_any(Facts::BASE) => Err(MIXED),
        _ if facts.starts_only_from(Facts::OWNED | Facts::ORDINARY) => Ok(Form::Call),
        Facts::LOADED => hindrance(id).map_or(Ok(Form::Load), Err),
        starts if starts.has_any(Facts::OWNED | Facts::LOADED) => Err(MIXED_DATA),
        _ => Err(BORROWED),
    }
}
