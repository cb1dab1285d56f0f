//! Decides which closed webs of integers take the addresses of a narrow space.

use super::view::View;
use crate::analysis::Source;
use crate::analysis::generic::{Origin, Solution, Web};
use crate::llvm::{Instruction, Opcode};
use crate::targets::Generic;

/// What the pointers of each web are, over all versions of its functions.
pub struct WebOrigins(Vec<Origin>);

/// A pointer that is made of the web's numbers adds no null to those of its starts.
fn origin_at<'c>(view: View<'_, 'c>, cast: Instruction<'c>) -> Origin {
    match cast.opcode() {
        Opcode::IntToPtr => view.origin(cast.value()).map(|origin| Origin { is_object: true, ..origin }),
        _ => view.origin(cast.operand(0)),
    }
    .unwrap_or(Origin::MIXED)
}

fn of_constants<'c>(generic: Generic<'_, 'c>, web: &Web<'c>) -> Origin {
    web.constants.iter().fold(Origin::UNDEFINED, |all, &pointer| all.or(Origin::of_fixed(pointer, generic)))
}

impl WebOrigins {
    pub fn of(solution: &Solution<'_, '_>) -> Self {
        let webs = &solution.facts.webs;
        let mut origins: Vec<Origin> = webs.all.iter().map(|web| of_constants(solution.facts.generic, web)).collect();
        for view in solution.live.iter().map(|&id| View::new(solution, id)).filter(|_| !webs.all.is_empty()) {
            for (cast, web) in view.graph.users.iter().filter_map(|&user| Some((user, webs.of_cast(user)?))) {
                origins[web] = origins[web].or(origin_at(view, cast));
            }
        }
        Self(origins)
    }

    /// The space of a web's addresses in one version, if that is a narrow one.
    pub fn space_of(&self, number: usize, view: View<'_, '_>) -> Option<u32> {
        let (web, generic) = (&view.solution.facts.webs.all[number], view.generic);
        let own = web.casts.iter().map(|&cast| origin_at(view, cast));
        // One that stays in its function is decided for each version.
        let origin = if web.crosses_calls { self.0[number] } else { own.fold(of_constants(generic, web), Origin::or) };
        let Source::Space(space) = origin.source else { return None };
        let keeps_null =
            (!web.has_zero || generic.has_same_bits(space)) && (!origin.may_be_null() || generic.has_same_null(space));
        // A cast that only adds where the memory starts leaves the low bits of null as they are.
        let keeps_low_bits = origin.is_object || generic.has_same_bits(space) || generic.target.cast_loses_null(space);
        Some(space).filter(|_| keeps_null && (keeps_low_bits || !web.has_low_bits) && space != generic.space)
    }
}
