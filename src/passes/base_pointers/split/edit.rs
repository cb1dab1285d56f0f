//! Makes the planned pointers again from their parts, and erases what only led to the old ones.

use super::super::derivation::GC_LOADED;
use super::super::web::{Facts, Id, Part, Parts, Web, fit};
use super::plan::{Form, Plan};
use crate::llvm::{AttributeList, Block, Builder, Instruction, Module, Place, Type, Value};
use crate::rewrite::claims::{Change, revise};
use rustc_hash::FxHashMap;

/// Says whether the function changed.
pub fn apply<'c>(module: &Module<'c>, Plan { mut parts, replaced, .. }: Plan<'_, 'c>) -> bool {
    if replaced.is_empty() {
        return false;
    }
    let (is_needed, unused) = sort_by_use(&parts.web, &replaced);
    let rebuilt: Vec<(Id, Form)> = replaced.into_iter().filter(|&(id, _)| is_needed[id]).collect();
    for part in [Part::Start, Part::Owner, Part::Data, Part::Offset] {
        let wanted: Vec<Id> = rebuilt.iter().filter_map(|&(id, form)| needed_of(&parts, id, form, part)).collect();
        parts.make(part, &wanted);
    }

    let (openings, loads) = Default::default();
    let mut rebuilder = Rebuilder { module, parts: &parts, openings, loads };
    let instruction = |id: Id| parts.web[id].value.as_instruction().expect("only instructions are replaced");
    for &(id, form) in &rebuilt {
        let (old, new) = (instruction(id), rebuilder.pointer(id, form));
        if new.as_instruction().is_some() && new.has_name(b"") && parts.web.id_of(new).is_none() {
            new.take_name(old.value());
        }
        old.replace_all_uses_with(new);
    }
    // The debug records of the phis now stand ahead of the pointers that they name.
    for Opening { last, builder } in rebuilder.openings.into_values() {
        builder.position().take_debug_records(last.next().expect("a phi ends no block"));
    }

    let doomed: Vec<Instruction> = rebuilt.iter().map(|&(id, _)| id).chain(unused).map(instruction).collect();
    doomed.iter().filter(|old| old.is_used()).for_each(|old| old.replace_all_uses_with(old.ty().poison()));
    Instruction::erase_all(&doomed);
    true
}

/// The vertex whose `part` a pointer is made from, if it needs that part.
fn needed_of(parts: &Parts, id: Id, form: Form, part: Part) -> Option<Id> {
    match (form, part) {
        (Form::Undefined, _) => None,
        (_, Part::Offset) | (Form::Call, Part::Owner | Part::Data) => Some(id),
        (Form::Load, Part::Owner) => Some(parts.supplier(id, Part::Start)),
        _ => (form == Form::Cast(part)).then_some(id),
    }
}

/// Of the replaced instructions, and the casts and GEPs that lead to them: those that something else needs, and the
/// others.
fn sort_by_use(web: &Web, replaced: &[(Id, Form)]) -> (Vec<bool>, Vec<Id>) {
    let (mut may_go, mut all) = (vec![false; web.vertices.len()], Vec::new());
    let mut pending: Vec<Id> = replaced.iter().map(|&(id, _)| id).collect();
    let is_link = |&id: &Id| web[id].step.has_one_way_back() && !web[id].value.is_constant();
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut may_go[id], true) {
            all.push(id);
            pending.extend(web[id].inputs().iter().copied().filter(is_link));
        }
    }
    let candidate = |value: Value| web.id_of(value).filter(|&id| may_go[id]);
    let is_used_elsewhere = |&id: &Id| {
        web[id].value.is_used_by_metadata() || web[id].value.uses().any(|slot| candidate(slot.user()).is_none())
    };
    pending.extend(all.iter().copied().filter(is_used_elsewhere));
    let mut is_needed = vec![false; web.vertices.len()];
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_needed[id], true) && is_link(&id) {
            pending.extend(candidate(web[id].value.operand(0)));
        }
    }
    all.retain(|&id| !is_needed[id]);
    (is_needed, all)
}

/// The phis that open a block, and the pad that may follow them.
struct Opening<'c> {
    last: Instruction<'c>,
    builder: Builder<'c>,
}

struct Rebuilder<'a, 'c> {
    module: &'a Module<'c>,
    parts: &'a Parts<'a, 'c>,
    openings: FxHashMap<Block<'c>, Opening<'c>>,
    loads: FxHashMap<Id, Value<'c>>,
}

impl<'c> Rebuilder<'_, 'c> {
    /// Inserts as close to the old pointer as is allowed.
    fn builder_for(&mut self, id: Id) -> Builder<'c> {
        let old = self.parts.web[id].value.as_instruction().expect("only instructions are replaced");
        let open = || {
            let builder = old.builder_from_here().expect("a block without room is an obstacle");
            Opening { last: builder.position().previous().expect("the phi comes first"), builder }
        };
        old.as_phi().map_or(Builder::before(old), |_| self.openings.entry(old.block()).or_insert_with(open).builder)
    }

    fn pointer(&mut self, id: Id, form: Form) -> Value<'c> {
        let (builder, ty) = (self.builder_for(id), self.parts.web[id].value.ty());
        let start = match form {
            Form::Undefined => return ty.undef(),
            Form::Cast(part) => self.parts.get(id, part),
            Form::Call => Some(self.owned_data(id, builder)),
            Form::Load => Some(self.loaded_data(self.parts.supplier(id, Part::Start))),
        };
        let Some(offset) = self.parts.get(id, Part::Offset) else { return fit(builder, start, ty) };
        // One start or one offset may serve all lanes.
        let keeping_shape =
            |part: Option<Value<'c>>, lane| fit(builder, part, part.map_or(lane, |part| part.ty().with_scalar(lane)));
        let start = keeping_shape(start, ty.scalar().pointing_to(ty.context().integer_type(8)));
        let offset = keeping_shape(Some(offset), self.parts.type_of(id, Part::Offset).scalar());
        fit(builder, Some(builder.displace(start, offset)), ty)
    }

    fn owned_data(&self, id: Id, builder: Builder<'c>) -> Value<'c> {
        let callee = self.module.global_named(GC_LOADED).and_then(|global| global.as_function());
        let callee = callee.expect("a call of it leads to the merge");
        // Julia declares that neither argument is null or undefined, and the optimizer drops the ways on which one is.
        if self.parts.web[id].facts.has_any(Facts::GAP | Facts::ORDINARY) {
            revise(callee.attributes(), |place| Change::GAPS.only_if(place != Place::FUNCTION));
        }
        // A call has to say how its values are passed.
        let (context, mut sets) =
            (self.module.context(), callee.attributes().list().map(AttributeList::sets).unwrap_or_default());
        sets.get_mut(Place::FUNCTION.position()).into_iter().for_each(|set| *set = set.filtered(context, |_, _| false));
        let of_values = AttributeList::from_sets(context, &sets);
        let parts = [Part::Owner, Part::Data].map(|part| self.parts.get(id, part));
        let in_lane = |lane: u32| {
            let argument = |(part, &ty): (Option<Value<'c>>, &Type<'c>)| {
                fit(builder, part.map(|part| if part.ty().is_vector() { builder.part(part, lane) } else { part }), ty)
            };
            let arguments: Vec<Value> =
                parts.into_iter().zip(&callee.value_type().subtypes()[1..]).map(argument).collect();
            let call = builder.call_with(callee, &arguments).as_call().expect("it is a call");
            call.set_calling_convention(callee.calling_convention());
            call.attributes().set_list(of_values);
            call.value()
        };
        let ty = self.parts.web[id].value.ty();
        if !parts.iter().flatten().any(|part| part.ty().is_vector()) {
            return in_lane(0);
        }
        let with_lane = |vector, lane| builder.with_part(vector, lane, builder.cast(in_lane(lane), ty.scalar()));
        (0..ty.lanes()).fold(ty.null(), with_lane)
    }

    fn loaded_data(&mut self, merge: Id) -> Value<'c> {
        let (builder, parts, ty) = (self.builder_for(merge), self.parts, self.parts.web[merge].value.ty());
        *self.loads.entry(merge).or_insert_with(|| {
            let header = fit(builder, parts.get(merge, Part::Owner), parts.web.options.header_type(ty));
            builder.load(ty, header, self.module.alignment_of(ty))
        })
    }
}
