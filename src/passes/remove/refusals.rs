//! Finds the reasons why a map must not be applied.

use crate::Error;
use crate::graph::post_order;
use crate::llvm::{Function, Intrinsic, Module, Opcode, PointerLayout, Type, Value, version};
use crate::passes::{describe, stack_rules};
use crate::retype::{Mentions, Plan, SpaceMap};
use rustc_hash::FxHashMap;

/// LLVM recurses when it spells a type in the name of an intrinsic.
const DEEPEST_INTRINSIC_TYPE: usize = 1000;

pub fn check<'c>(module: &Module<'c>, plan: &Plan<'c>, spaces: &SpaceMap, force: bool) -> Result<(), Error> {
    let checks = Checks { module, plan, spaces };
    // What `force` cannot waive comes first, so that no message suggests it in vain.
    checks.intrinsic_nesting()?;
    checks.intrinsic_signatures()?;
    checks.resolvers()?;
    checks.stack_spaces()?;
    checks.collectors(force)?;
    checks.widths_in_types()?;
    if force { Ok(()) } else { checks.pointer_layouts() }
}

struct Checks<'a, 'c> {
    module: &'a Module<'c>,
    plan: &'a Plan<'c>,
    spaces: &'a SpaceMap,
}

impl<'c> Checks<'_, 'c> {
    fn moves_in_use(&self) -> impl Iterator<Item = (u32, u32)> {
        self.spaces.all_moves().filter(|(from, _)| self.plan.survey.spaces.contains(from))
    }

    /// A refusal that `force` waives.
    fn unsafe_move(&self, from: u32, reason: &str) -> Error {
        let (to, user) = (self.spaces.get(from), self.user_of(from));
        Error::refused(format!(
            "cannot map address space {from} to {to}: {reason}. It is used by {user}. \
             Leave space {from} as it is, or accept the change with the option `force`"
        ))
    }

    /// A refusal because the result would not verify.
    fn invalid_move(&self, from: u32, value: Value<'c>, reason: &str) -> Error {
        let (to, value) = (self.spaces.get(from), describe(self.module, value));
        Error::refused(format!(
            "cannot map address space {from} to {to}: {value} {reason}. Leave space {from} as it is, or lower that first"
        ))
    }

    fn user_of(&self, space: u32) -> String {
        let mut mentions = Mentions::new(|seen| seen == space);
        let user = self.module.globals().find_map(|global| {
            let local = global.as_function().and_then(|function| mentions.first_in_function(function));
            local.or_else(|| mentions.in_global(global).then(|| global.value()))
        });
        user.map_or("metadata".into(), |user| describe(self.module, user))
    }

    fn pointer_layouts(&self) -> Result<(), Error> {
        for (from, to) in self.moves_in_use() {
            let (old, new) = (self.module.pointer_layout(from), self.module.pointer_layout(to));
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

    fn collectors(&self, force: bool) -> Result<(), Error> {
        let mut seen = Vec::new();
        for function in self.module.functions() {
            let Some(name) = function.collector() else { continue };
            let manages = |space| function.collector_manages(function.ty().in_space(space));
            if !seen.iter().any(|(known, _)| *known == name) {
                let noticed: Vec<_> = self.moves_in_use().filter(|&(from, to)| manages(from) != manages(to)).collect();
                seen.push((name.clone(), noticed));
            }
            for &(from, to) in seen.iter().filter(|(known, _)| *known == name).flat_map(|(_, noticed)| noticed) {
                if let Some(relocation) = relocation_in(function, from) {
                    return Err(self.invalid_move(
                        from,
                        relocation,
                        &format!("relocates it for the collector \"{name}\""),
                    ));
                }
                if !force {
                    let (managed, holder) =
                        (if manages(from) { from } else { to }, describe(self.module, function.value()));
                    return Err(self
                        .unsafe_move(from, &format!("the collector \"{name}\" of {holder} manages space {managed}")));
                }
            }
        }
        Ok(())
    }

    fn intrinsic_nesting(&self) -> Result<(), Error> {
        let spelled_parts = |ty: Type<'c>| if ty.is_identified_struct() { &[] } else { ty.subtypes() }.iter().copied();
        let mut depths = FxHashMap::<Type, usize>::default();
        for ty in post_order(self.plan.intrinsics.iter().map(|(function, _)| function.value_type()), spelled_parts) {
            depths.insert(ty, spelled_parts(ty).map(|part| depths[&part] + 1).max().unwrap_or(0));
        }
        match self.plan.intrinsics.iter().find(|(function, _)| depths[&function.value_type()] > DEEPEST_INTRINSIC_TYPE)
        {
            None => Ok(()),
            Some((_, intrinsic)) => Err(Error::refused(format!(
                "cannot rename an overload of {}: its types are nested more than {DEEPEST_INTRINSIC_TYPE} deep. \
                 Give one of them a name",
                intrinsic.base_name()
            ))),
        }
    }

    fn intrinsic_signatures(&self) -> Result<(), Error> {
        for &(function, intrinsic) in &self.plan.intrinsics {
            let old = function.value_type();
            if !is_valid_overload(intrinsic, self.plan.new_type(old)) {
                let mut moved = Mentions::new(|_| true);
                moved.in_type(old);
                let mut candidates = moved.spaces().iter().copied().filter(|&space| self.spaces.moves(space));
                let first = candidates.clone().next().expect("the signature changes");
                let fixed = candidates
                    .find(|&space| !is_valid_overload(intrinsic, self.with_only_moved(old, space)))
                    .unwrap_or(first);
                return Err(self.invalid_move(fixed, function.value(), "is an intrinsic whose signature fixes it"));
            }
        }
        Ok(())
    }

    /// A signature in which just the pointers in `space` have moved.
    fn with_only_moved(&self, signature: Type<'c>, space: u32) -> Type<'c> {
        let map = |&ty: &Type<'c>| if ty.scalar_space() == Some(space) { self.plan.new_type(ty) } else { ty };
        signature.with_subtypes(&signature.subtypes().iter().map(map).collect::<Vec<_>>())
    }

    fn resolvers(&self) -> Result<(), Error> {
        let is_fixed = |resolver: &Value| version::KEEPS_RESOLVERS_IN_ZERO || !resolver.ty().subtypes().is_empty();
        match self.module.resolvers().map(Function::value).find(is_fixed).filter(|_| self.spaces.moves(0)) {
            Some(resolver) => Err(self.invalid_move(0, resolver, "resolves an ifunc, which this LLVM keeps there")),
            None => Ok(()),
        }
    }

    fn stack_spaces(&self) -> Result<(), Error> {
        let required = stack_rules::required_alloca_space(self.module);
        if let Some((from, _)) = self.moves_in_use().find(|&(from, _)| Some(from) == required) {
            let mut instructions = self.module.functions().flat_map(Function::instructions);
            if let Some(alloca) = instructions.find(|instruction| instruction.opcode() == Opcode::LLVMAlloca) {
                return Err(self.invalid_move(from, alloca.value(), "is an alloca, which AMDGPU keeps there"));
            }
        }

        for argument in self.module.functions().flat_map(stack_rules::parameters_off_the_stack) {
            let stack = stack_rules::stack_space(self.module);
            if let Some(space) = argument.ty().space().filter(|&own| self.spaces.get(own) == self.spaces.get(stack)) {
                let moved = if self.spaces.moves(space) { space } else { stack };
                let reason = "is a kernel's `byref`, which must stay apart from the stack";
                return Err(self.invalid_move(moved, argument, reason));
            }
        }
        Ok(())
    }

    /// The layouts before and after, if `ty` points into a space whose pointers change width.
    fn resized(&self, ty: Type) -> Option<(u32, PointerLayout, PointerLayout)> {
        self.resized_space(ty.scalar_space()?)
    }

    fn resized_space(&self, space: u32) -> Option<(u32, PointerLayout, PointerLayout)> {
        let (old, new) = (self.module.pointer_layout(space), self.module.pointer_layout(self.spaces.get(space)));
        ((old.bits, old.index_bits) != (new.bits, new.index_bits)).then_some((space, old, new))
    }

    /// The places where the verifier ties an integer type, or an operation, to the width of a pointer.
    fn widths_in_types(&self) -> Result<(), Error> {
        if self.spaces.all_moves().all(|(from, _)| self.resized_space(from).is_none()) {
            return Ok(());
        }
        let globals = self.module.globals().map(|global| global.value());
        let instructions = self.module.functions().flat_map(Function::instructions).map(|one| one.value());
        for value in globals.chain(instructions).chain(self.plan.survey.constants.iter().copied()) {
            if let Some((space, reason)) = self.width_problem(value) {
                return Err(self.invalid_move(space, value, reason));
            }
        }
        Ok(())
    }

    fn width_problem(&self, value: Value<'c>) -> Option<(u32, &'static str)> {
        let new_index =
            |ty| self.resized(ty).filter(|(_, old, new)| old.index_bits != new.index_bits).map(|found| found.0);
        let new_size =
            |space| self.resized_space(space).filter(|(_, old, new)| old.bits != new.bits).map(|found| found.0);
        let instruction = value.as_instruction();
        if value.operation() == Some(Opcode::LLVMPtrToAddr) {
            return Some((new_index(value.operand(0).ty())?, "is a `ptrtoaddr` to the old address width"));
        }
        if let Some(instruction) = instruction {
            if let Some((space, _, new)) = instruction.atomic_type().and_then(|ty| self.resized(ty)) {
                return (new.bits < 8 || !new.bits.is_power_of_two())
                    .then_some((space, "cannot be atomic at the new size"));
            }
            return match instruction.intrinsic_name() {
                "llvm.ptrmask" if version::CHECKS_PTRMASK_WIDTH => {
                    Some((new_index(value.ty())?, "has a mask of the old index width"))
                }
                "llvm.get.dynamic.area.offset" if version::CHECKS_DYNAMIC_AREA_WIDTH => {
                    Some((new_size(stack_rules::stack_space(self.module))?, "has the width of the old stack pointer"))
                }
                _ => None,
            };
        }
        let absolute_symbol = self.module.context().metadata_kind("absolute_symbol");
        let is_absolute = value.has_attachment(absolute_symbol);
        Some((
            new_size(value.ty().space().filter(|_| is_absolute)?)?,
            "has an `!absolute_symbol` range of the old width",
        ))
    }
}

/// The verifier allows fewer spaces for some of AMDGPU's intrinsics than their signatures do.
fn is_valid_overload(intrinsic: Intrinsic, signature: Type) -> bool {
    let space = signature.subtypes().get(1).and_then(|first| first.space());
    intrinsic.accepts(signature)
        && match intrinsic.base_name() {
            name if name.starts_with("llvm.amdgcn.cooperative.atomic.") => matches!(space, Some(0 | 1)),
            "llvm.amdgcn.s.prefetch.data" => matches!(space, Some(0 | 1 | 4 | 10..)),
            _ => true,
        }
}

/// A call of `gc.relocate` that gives a pointer in `space`.
fn relocation_in(function: Function, space: u32) -> Option<Value> {
    let mut calls = function.instructions().filter(|call| call.ty().scalar_space() == Some(space));
    calls.find(|call| call.intrinsic_name() == "llvm.experimental.gc.relocate").map(|call| call.value())
}
