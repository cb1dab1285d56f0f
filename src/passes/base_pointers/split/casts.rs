//! With `through-casts`, a base is cast straight to the space of its merge. A GPU may have no cast between those two.

use super::super::web::{Facts, Id, Part, Parts};
use crate::targets::{Role, Target};
use rustc_hash::FxHashSet;

const NO_CAST: &str = "needs a cast of its base between two named spaces, which the target may not have";

/// For each vertex, why its base cannot be brought to its space.
pub fn hindrances(target: Target, parts: &Parts) -> Vec<Option<&'static str>> {
    let web = &parts.web;
    let space_of = |id: Id| web[id].value.ty().scalar_space();
    let ways_into = |id: Id| web[id].inputs().iter().map(move |&input| (space_of(input), space_of(id)));
    let existing: FxHashSet<_> = web.ids().flat_map(ways_into).collect();
    let is_possible = |from: u32, to: u32| {
        !target.changes_role(from, to)
            || [from, to].into_iter().any(|space| target.role(space) == Role::Generic)
            || existing.contains(&(Some(from), Some(to)))
    };
    // A cast of that vertex's base to the space of `merge`. Null needs none.
    let lacks_cast = |id: Id, merge: Id| {
        let from = (parts.given(id, Part::Start) != Some(None)).then(|| space_of(parts.supplier(id, Part::Start)));
        from.flatten().zip(space_of(merge)).is_some_and(|(from, to)| !is_possible(from, to))
    };
    web.hand_on(|id| {
        let vertex = &web[id];
        let has_twin = vertex.facts.has_any(Facts::OFFSET) && parts.supplier(id, Part::Start) == id;
        let for_twin = || has_twin && vertex.inputs().iter().any(|&input| lacks_cast(input, id));
        (vertex.step.can_have_twins() && (lacks_cast(id, id) || for_twin())).then_some(NO_CAST)
    })
}
