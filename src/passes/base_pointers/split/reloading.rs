//! Decides where array data of Julia 1.10 may be loaded again. That happens at the merges in which several loads meet,
//! and the merges that follow from one of those share its load.

use super::super::web::{Facts, Id, Part, Parts, Step};
use super::headers::States;
use crate::llvm::{Function, Instruction};

const STALE: &str = "merges array data that may have moved since it was loaded";
const NO_ARRAY: &str = "merges array data where there may be no array to load it from";
const NO_MERGE: &str = "merges array data that is frozen, or lies in a vector";

/// For each vertex of loaded data, why it cannot start from a new load.
pub fn hindrances<'c>(
    function: Function<'c>,
    parts: &Parts<'_, 'c>,
    has_fixed_arrays: bool,
) -> Vec<Option<&'static str>> {
    let (web, invariant) = (&parts.web, function.ty().context().metadata_kind("invariant.load"));
    let is_movable = |id: Id| web[id].step == Step::Loaded && !web[id].value.has_attachment(invariant);
    let may_move = web.hand_on(|id| is_movable(id).then_some(()));
    let states = (!has_fixed_arrays).then(|| States::new(function, web));
    let is_stale = |id: Id, States { at_vertex, at_end }: &States<'c>| {
        let phi = web[id].value.as_instruction().and_then(Instruction::as_phi);
        (0..).zip(web[id].inputs()).any(|(edge, &input)| {
            let on_entering = phi.map_or(at_vertex[id], |phi| at_end[&phi.incoming_block(edge)]);
            may_move[input].is_some() && at_vertex[parts.supplier(input, Part::Start)] != on_entering
        })
    };
    web.hand_on(|id| {
        let (vertex, is_null) = (&web[id], |&input: &Id| parts.given(input, Part::Start) == Some(None));
        if vertex.facts.starts() != Facts::LOADED
            || !vertex.step.can_have_twins()
            || parts.supplier(id, Part::Start) != id
        {
            None
        } else if vertex.step != Step::Merge || vertex.value.ty().is_vector() {
            Some(NO_MERGE)
        } else if vertex.inputs().iter().any(is_null) {
            Some(NO_ARRAY)
        } else {
            states.as_ref().is_some_and(|states| is_stale(id, states)).then_some(STALE)
        }
    })
}
