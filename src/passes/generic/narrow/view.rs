//! What the analysis has found, as the types that one version of a function gets.

use crate::analysis::generic::{Context, ContextId, Graph, Origin, Solution};
use crate::llvm::{Call, Type, Value};
use crate::targets::{Builtin, Generic, Role};

/// The solution as one context sees it.
#[derive(Clone, Copy)]
pub struct View<'a, 'c> {
    pub solution: &'a Solution<'a, 'c>,
    pub generic: Generic<'a, 'c>,
    pub context: &'a Context<'c>,
    pub graph: &'a Graph<'c>,
}

impl<'a, 'c> View<'a, 'c> {
    pub fn new(solution: &'a Solution<'a, 'c>, id: ContextId) -> Self {
        Self { solution, generic: solution.facts.generic, context: &solution.contexts[id], graph: solution.graph(id) }
    }

    /// Those of a value's leaves. A function that is called by its name has none.
    pub fn origins(self, value: Value<'c>) -> &'a [Origin] {
        self.origins_as(value, value.ty())
    }

    /// The same, for a value that had the type `old`.
    pub fn origins_as(self, value: Value<'c>, old: Type<'c>) -> &'a [Origin] {
        let Some(&first) = self.graph.first_nodes.get(&value) else { return &[] };
        &self.context.origins[first as usize..][..self.solution.facts.leaves.count(old) as usize]
    }

    /// The origin of a generic pointer, or of a vector of them.
    pub fn origin(self, value: Value<'c>) -> Option<Origin> {
        self.origins(value).first().copied().filter(|_| !value.ty().is_aggregate())
    }

    pub fn space_of(self, origin: Origin) -> u32 {
        origin.space(self.generic)
    }

    pub fn narrowed(self, ty: Type<'c>, origins: impl Iterator<Item = Origin>) -> Type<'c> {
        self.solution.facts.leaves.narrowed(ty, &mut origins.map(|origin| self.space_of(origin)))
    }

    pub fn at(self, node: u32) -> Origin {
        self.context.origins[node as usize]
    }

    /// What a cell holds once it is narrowed. Shared memory may have to stay generic, though its origin is known.
    pub fn held_in(self, cell: u32) -> Origin {
        let class = self.graph.nodes[cell as usize].class;
        let stays = class.is_some_and(|class| self.solution.space_in_memory(class) != self.space_of(self.at(cell)));
        if stays { Origin::MIXED } else { self.at(cell) }
    }

    /// Whether it is a load from such memory, so that each user needs a cast.
    pub fn is_loaded_generic(self, pointer: Value<'c>) -> bool {
        let cells = pointer.as_instruction().and_then(|load| self.graph.cells.get(&load));
        cells.is_some_and(|cells| cells.iter().any(|&cell| self.held_in(cell) != self.at(cell)))
    }

    pub fn new_type(self, value: Value<'c>) -> Type<'c> {
        self.narrowed(value.ty(), self.origins(value).iter().copied())
    }

    /// Its name and signature. OpenCL has an overload for all of the pointers, or for none of them, in named spaces.
    pub fn overload_for(self, call: Call<'c>, builtin: &Builtin) -> Option<(Vec<u8>, Type<'c>)> {
        let (target, mut types, mut spaces) = (self.generic.target, call.signature().subtypes().to_vec(), Vec::new());
        for (index, argument) in (0..).zip(call.arguments()) {
            let Some(origin) = self.origin(argument) else { continue };
            let space = Some(self.space_of(origin)).filter(|&space| space != self.generic.space)?;
            let roles = [Role::Private, Role::Global, Role::Constant, Role::Local];
            roles.iter().find(|&&role| target.space_for(role) == Some(space) && builtin.has_overload(index, role))?;
            spaces.push((index, space));
            types[1 + index as usize] = self.new_type(argument);
        }
        let signature = Some(call.signature().with_subtypes(&types)).filter(|&new| new != call.signature())?;
        let name = builtin.overload(target, &spaces)?;
        let is_free = self.solution.facts.module.global_named(&name).is_none_or(|holder| {
            holder.as_function().is_some_and(|holder| holder.value_type() == signature && holder.is_declaration())
        });
        is_free.then_some((name, signature))
    }

    pub fn signature(self) -> Type<'c> {
        let (function, old) = (self.graph.function, self.graph.function.value_type());
        let origins = self.graph.results.clone().map(|node| self.at(node));
        // The parameters of a pinned function are mixed, unless a host fills them.
        let result = if self.context.is_pinned { old.subtypes()[0] } else { self.narrowed(old.subtypes()[0], origins) };
        let parameters = function.arguments().map(|argument| self.new_type(argument));
        old.with_subtypes(&[result].into_iter().chain(parameters).collect::<Vec<_>>())
    }
}
