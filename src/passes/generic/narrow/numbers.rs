//! Decides which closed webs of integers take the addresses of a narrow space.

use super::view::View;
use crate::analysis::Source;
use crate::analysis::generic::{Origin, Solution, Web};
use crate::llvm::{Instruction, Opcode, Value};
use crate::targets::Generic;

/// What the pointers of each web are, over all versions of its functions.
pub struct WebOrigins(Vec<Origin>);

fn pointer_of(cast: Instruction<'_>) -> Value<'_> {
    if cast.opcode() == Opcode::IntToPtr { cast.value() } else { cast.operand(0) }
}

fn of_constants<'c>(generic: Generic<'_, 'c>, web: &Web<'c>) -> Origin {
    web.constants.iter().fold(Origin::UNDEFINED, |all, &pointer| all.or(Origin::of_fixed(pointer, generic)))
}

impl WebOrigins {
    pub fn of(solution: &Solution) -> Self {
        let webs = &solution.facts.webs;
        let mut origins: Vec<Origin> = webs.all.iter().map(|web| of_constants(solution.facts.generic, web)).collect();
        for view in solution.live.iter().map(|&id| View::new(solution, id)).filter(|_| !webs.all.is_empty()) {
            for (cast, web) in view.graph.users.iter().filter_map(|&user| Some((user, webs.of_cast(user)?))) {
                origins[web] = origins[web].or(view.origin(pointer_of(cast)).unwrap_or(Origin::MIXED));
            }
        }
        Self(origins)
    }

    /// The space of a web's addresses in one version, if that is a narrow one.
    pub fn space_of(&self, number: usize, view: View<'_, '_>) -> Option<u32> {
        let (web, generic) = (&view.solution.facts.webs.all[number], view.generic);
        let own = web.casts.iter().map(|&cast| view.origin(pointer_of(cast)).unwrap_or(Origin::MIXED));
        // One that stays in its function is decided for each version.
        let origin = if web.crosses_calls { self.0[number] } else { own.fold(of_constants(generic, web), Origin::or) };
        let Source::Space(space) = origin.source else { return None };
        let keeps_null =
            (!web.has_zero || generic.has_same_bits(space)) && (!origin.may_be_null() || generic.has_same_null(space));
        Some(space).filter(|_| keeps_null && space != generic.space)
    }
}
