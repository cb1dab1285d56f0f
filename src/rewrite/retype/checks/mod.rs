//! Finds the reasons why a map must not be applied. Each of them rests on the globals, unless a pointer changes width.

mod widths;

use super::{ConstantMap, SpaceMap, TypeMap};
use crate::Error;
use crate::analysis::behind_casts;
use crate::analysis::{Mentions, describe, first_user_of};
use crate::graph::post_order;
use crate::llvm::{Function, Intrinsic, Module, Opcode, Type, Value, ValueKind, version};
use crate::rewrite::intrinsics::Overload;
use crate::targets::{Role, Target, is_amdgpu_entry_convention, parameters_off_the_stack};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// LLVM recurses when it spells a type in the name of an intrinsic.
const DEEPEST_INTRINSIC_TYPE: usize = 1000;

/// The well-declared intrinsics whose signature changes, each with its new one.
pub type Intrinsics<'c> = SmallVec<[Overload<'c>; 8]>;

pub struct Checks<'a, 'm, 'c> {
    pub module: &'a Module<'c>,
    pub target: Target<'a, 'c>,
    pub spaces: &'a SpaceMap,
    pub types: &'a mut TypeMap<'m, 'c>,
    /// The moves of the spaces that may be in use.
    pub moves: &'a [(u32, u32)],
    pub force: bool,
}

impl<'c> Checks<'_, '_, 'c> {
    /// The checks that the globals alone decide. `force` waives next to none of them.
    #[inline(always)]
    pub fn check_globals(&mut self, stays_on_target: bool) -> Result<Intrinsics<'c>, Error> {
        let (mut intrinsics, mut others) = (Intrinsics::new(), SmallVec::<[Function; 16]>::new());
        for unusual in self.module.unusual_functions() {
            if let Some(intrinsic) = unusual.intrinsic() {
                let signature = self.types.get(unusual.signature);
                if signature != unusual.signature && intrinsic.accepts(unusual.signature) {
                    intrinsics.push(Overload { function: unusual.function, intrinsic, signature });
                }
            }
            if unusual.has_collector || is_amdgpu_entry_convention(unusual.convention) {
                others.push(unusual.function);
            }
        }
        if intrinsics.iter().any(has_nested_types) {
            intrinsic_nesting(&intrinsics)?;
        }
        for overload in &intrinsics {
            if !is_valid_overload(overload.intrinsic, overload.signature) {
                return Err(self.fixed_signature(overload.function, overload.intrinsic));
            }
        }
        let fixes_stack = self.target.required_alloca_space().is_some();
        if !others.is_empty() || fixes_stack || self.spaces.moves(0) || self.module.aliases().next().is_some() {
            self.resolvers()?;
            self.folded_constants(!others.is_empty())?;
            if stays_on_target {
                self.stack_spaces(&others)?;
            }
            self.collectors(&others)?;
        }
        Ok(intrinsics)
    }

    /// Whether `check_pointers` passes whatever the module holds.
    #[inline(always)]
    pub fn moves_only_plain_pointers(&self) -> bool {
        let mut last_target = None;
        for &(from, to) in self.moves {
            let new = match last_target {
                Some((space, layout)) if space == to => layout,
                _ => self.target.plain_layout(to),
            };
            if new.is_none() || self.target.plain_layout(from) != new || self.target.changes_role(from, to) {
                return false;
            }
            last_target = Some((to, new));
        }
        true
    }

    /// The checks on spaces whose pointers differ in layout or meaning. `constants` are all those of the module.
    pub fn check_pointers(&mut self, constants: &[Value<'c>]) -> Result<(), Error> {
        // What `force` cannot waive comes first, so that no message suggests it in vain.
        self.widths(constants)?;
        if !self.force {
            self.pointer_layouts()?;
            self.meanings()?;
            self.roles()?;
        }
        Ok(())
    }

    /// A refusal that `force` waives.
    fn unsafe_move(&self, from: u32, reason: &str) -> Error {
        let (to, user) = (self.spaces.get(from), first_user_of(self.module, from));
        let retarget = if self.target.changes_role(from, to) { "go to another target with `retarget`, " } else { "" };
        Error::refused(format!(
            "cannot map address space {from} to {to}: {reason}. It is used by {user}. \
             Leave space {from} as it is, {retarget}or accept the change with the option `force`"
        ))
    }

    /// A refusal because the result would not verify.
    pub(super) fn invalid_move(&self, from: u32, value: Value<'c>, reason: &str) -> Error {
        let (to, value) = (self.spaces.get(from), describe(self.module, value));
        Error::refused(format!(
            "cannot map address space {from} to {to}: {value} {reason}. Leave space {from} as it is, or lower that first"
        ))
    }

    fn pointer_layouts(&self) -> Result<(), Error> {
        for &(from, to) in self.moves {
            let (old, new) = (self.module.pointer_layout(from), self.module.pointer_layout(to));
            if old.null_is_all_ones != new.null_is_all_ones {
                let space = if old.null_is_all_ones { from } else { to };
                let reason = format!("null is all ones in space {space}, as the data layout's `po` says");
                return Err(self.unsafe_move(from, &reason));
            }
            let properties = [
                ("size", old.bits, new.bits),
                ("index width", old.index_bits, new.index_bits),
                ("alignment", old.align_bytes * 8, new.align_bytes * 8),
            ];
            if let Some((property, old, new)) = properties.into_iter().find(|(_, old, new)| old != new) {
                return Err(self
                    .unsafe_move(from, &format!("the {property} of its pointers would go from {old} to {new} bits")));
            }
        }
        Ok(())
    }

    /// The spaces that are more than a name for memory.
    fn meanings(&self) -> Result<(), Error> {
        for &(from, to) in self.moves {
            let (old, new) = (self.target.peculiarity(from), self.target.peculiarity(to));
            let reason = match (old, new, self.target.role(from)) {
                (_, Some(meaning), _) if old != new => format!("space {to} {meaning}"),
                // One that the module defines works in memory too.
                (Some(meaning), _, Role::Variables) => {
                    let mut inside = self.module.variables().filter(|variable| variable.ty().space() == Some(from));
                    let Some(import) = inside.find(|variable| variable.is_declaration()) else { continue };
                    format!("space {from} {meaning}, and {} is imported", describe(self.module, import.value()))
                }
                (Some(meaning), _, role) if old != new || role == Role::Segment => format!("space {from} {meaning}"),
                _ => continue,
            };
            return Err(self.unsafe_move(from, &reason));
        }
        Ok(())
    }

    /// The module keeps its triple, so a GPU's back end goes on reading each number as it did.
    fn roles(&self) -> Result<(), Error> {
        let changes = self.moves.iter().filter(|&&(from, to)| self.target.changes_role(from, to));
        // Of several, the one that does most harm explains it best.
        let Some(&(from, to)) = changes.min_by_key(|&&(from, _)| self.target.role(from) != Role::Local) else {
            return Ok(());
        };
        let [old, new] = [from, to].map(|space| self.target.role(space).memory());
        Err(self
            .unsafe_move(from, &format!("on this target, space {from} points into {old} and space {to} into {new}")))
    }

    #[cold]
    fn collectors(&self, functions: &[Function<'c>]) -> Result<(), Error> {
        let mut noticed_by = FxHashMap::<String, Vec<(u32, u32)>>::default();
        for (function, name) in functions.iter().filter_map(|function| Some((function, function.collector()?))) {
            let manages = |space| function.collector_manages(function.ty().in_space(space));
            let is_noticed = |&(from, to): &(u32, u32)| manages(from) != manages(to);
            let noticed = noticed_by
                .entry(name.clone())
                .or_insert_with(|| self.moves.iter().copied().filter(is_noticed).collect());
            for &(from, to) in &*noticed {
                if let Some(relocation) = relocation_in(*function, from) {
                    let reason = format!("relocates it for the collector \"{name}\"");
                    return Err(self.invalid_move(from, relocation, &reason));
                }
                if !self.force {
                    let (managed, holder) =
                        (if manages(from) { from } else { to }, describe(self.module, function.value()));
                    return Err(self
                        .unsafe_move(from, &format!("the collector \"{name}\" of {holder} manages space {managed}")));
                }
            }
        }
        Ok(())
    }

    #[cold]
    fn fixed_signature(&mut self, function: Function<'c>, intrinsic: Intrinsic) -> Error {
        let (old, mut mentions) = (function.value_type(), Mentions::new(|_| true));
        mentions.in_type(old);
        let moved: Vec<u32> = mentions.spaces().iter().copied().filter(|&space| self.spaces.moves(space)).collect();
        let fixed = moved.iter().find(|&&space| !is_valid_overload(intrinsic, self.with_only_moved(old, space)));
        self.invalid_move(*fixed.unwrap_or(&moved[0]), function.value(), "is an intrinsic whose signature fixes it")
    }

    /// A signature in which just the pointers in `space` have moved.
    fn with_only_moved(&mut self, signature: Type<'c>, space: u32) -> Type<'c> {
        let map = |&ty: &Type<'c>| if ty.scalar_space() == Some(space) { self.types.get(ty) } else { ty };
        signature.with_subtypes(&signature.subtypes().iter().map(map).collect::<Vec<_>>())
    }

    #[cold]
    fn resolvers(&self) -> Result<(), Error> {
        let is_fixed = |resolver: &Value| version::KEEPS_RESOLVERS_IN_ZERO || !resolver.ty().subtypes().is_empty();
        match self.module.resolvers().map(Function::value).find(is_fixed).filter(|_| self.spaces.moves(0)) {
            Some(resolver) => Err(self.invalid_move(0, resolver, "resolves an ifunc, which this LLVM keeps there")),
            None => Ok(()),
        }
    }

    /// The places where a cast of null is allowed, and null itself is not.
    #[cold]
    fn folded_constants(&mut self, may_have_collector: bool) -> Result<(), Error> {
        for alias in self.module.aliases() {
            if let Some(space) = self.folds_away(alias.operand(0)) {
                return Err(self.invalid_move(space, alias.value(), "is an alias of a cast that might fold to null"));
            }
        }
        let root_markers = may_have_collector.then(|| self.module.global_named(b"llvm.gcroot")).flatten();
        for marker in root_markers.into_iter().flat_map(|declaration| declaration.uses()).map(|slot| slot.user()) {
            let slot_type = behind_casts(marker.operand(0)).stored_type();
            if slot_type.and_then(Type::space).is_none()
                && let Some(space) = self.folds_away(marker.operand(1))
            {
                return Err(self.invalid_move(space, marker, "takes a cast that might fold to null"));
            }
        }
        Ok(())
    }

    /// A moving space in an expression that might become a plain constant.
    fn folds_away(&mut self, constant: Value<'c>) -> Option<u32> {
        if constant.kind() != ValueKind::Expression {
            return None;
        }
        let parts = post_order([constant], Value::parts);
        // What is built on a symbol cannot be tried out in advance, but only a comparison could make that vanish.
        let folds = if parts.iter().any(|part| part.is_global() || part.kind() == ValueKind::BlockAddress) {
            parts.iter().any(|part| part.operation() == Some(Opcode::ICmp))
        } else {
            let mut constants = ConstantMap::EMPTY;
            constants.get(constant, self.types).kind() != ValueKind::Expression
        };
        parts.iter().filter_map(|part| part.ty().scalar_space()).find(|&space| folds && self.spaces.moves(space))
    }

    #[cold]
    fn stack_spaces(&self, functions: &[Function<'c>]) -> Result<(), Error> {
        let required = self.target.required_alloca_space();
        if let Some(&(from, _)) = self.moves.iter().find(|&&(from, _)| Some(from) == required) {
            let mut instructions = self.module.instructions();
            if let Some(alloca) = instructions.find(|instruction| instruction.opcode() == Opcode::Alloca) {
                return Err(self.invalid_move(from, alloca.value(), "is an alloca, which AMDGPU keeps there"));
            }
        }
        for argument in functions.iter().copied().flat_map(parameters_off_the_stack) {
            let stack = self.target.stack_space();
            if let Some(space) = argument.ty().space().filter(|&own| self.spaces.get(own) == self.spaces.get(stack)) {
                let moved = if self.spaces.moves(space) { space } else { stack };
                let reason = "is a kernel's `byref`, which must stay apart from the stack";
                return Err(self.invalid_move(moved, argument, reason));
            }
        }
        Ok(())
    }
}

fn has_nested_types(overload: &Overload) -> bool {
    overload.signature.subtypes().iter().any(|ty| !ty.subtypes().is_empty())
}

#[cold]
fn intrinsic_nesting(overloads: &[Overload]) -> Result<(), Error> {
    let mut depths = FxHashMap::<Type, usize>::default();
    for ty in post_order(overloads.iter().map(|overload| overload.signature), Type::spelled_parts) {
        depths.insert(ty, ty.spelled_parts().map(|part| depths[&part] + 1).max().unwrap_or(0));
    }
    match overloads.iter().find(|overload| depths[&overload.signature] > DEEPEST_INTRINSIC_TYPE) {
        None => Ok(()),
        Some(overload) => Err(Error::refused(format!(
            "cannot rename an overload of {}: its types are nested more than {DEEPEST_INTRINSIC_TYPE} deep. \
             Give one of them a name",
            overload.intrinsic.base_name()
        ))),
    }
}

#[inline(always)]
fn is_valid_overload(intrinsic: Intrinsic, signature: Type) -> bool {
    let first_space = signature.subtypes().get(1).and_then(|first| first.space());
    intrinsic.accepts(signature) && Target::allows_overload(intrinsic, first_space)
}

/// A call of `gc.relocate` that gives a pointer in `space`.
fn relocation_in(function: Function, space: u32) -> Option<Value> {
    let mut calls = function.instructions().filter(|call| call.ty().scalar_space() == Some(space));
    calls.find(|call| call.intrinsic_name() == "llvm.experimental.gc.relocate").map(|call| call.value())
}
