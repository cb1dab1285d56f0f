//! `propagate-julia-addrspaces`: an access through a special pointer that only ever comes from ordinary memory uses the
//! ordinary pointer.

use super::{JULIA_SPACES, definitions, prepare};
use crate::graph::post_order;
use crate::llvm::{Builder, Function, Instruction, Opcode, Use, Value, ValueKind};
use crate::retype::redeclare;
use crate::{Error, Module};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::{Range, RangeInclusive};

/// Most accesses go straight back to a collected pointer, and following them this far finds that without a search.
const QUICK_STEPS: usize = 6;

/// [`propagate_addrspaces`] for Julia's spaces 10 to 13.
pub fn propagate_julia_addrspaces(module: &mut Module) -> Result<bool, Error> {
    propagate_addrspaces(module, JULIA_SPACES)
}

/// Makes each load, store, atomic, `memset`, `memcpy` and `memmove` whose address is in a `special` space, but only ever
/// comes from one ordinary space, access that space. Says whether anything changed.
pub fn propagate_addrspaces(module: &mut Module, special: RangeInclusive<u32>) -> Result<bool, Error> {
    if special.is_empty() {
        return Err(Error::invalid(format!("the range {}-{} is reversed", special.start(), special.end())));
    }
    prepare(module)?;
    Ok(definitions(module).fold(false, |changed, function| changed | propagate_in(module, function, &special)))
}

pub fn propagate_in<'c>(module: &Module<'c>, function: Function<'c>, special: &RangeInclusive<u32>) -> bool {
    let search = Search { special };
    let candidates = function.addresses().into_iter().filter(|address| special.contains(&address.space));
    let mut accesses: Vec<Use> =
        candidates.map(|address| address.slot).filter(|slot| search.may_succeed(slot.get())).collect();
    if accesses.is_empty() {
        return false;
    }
    let sources = search.sources(&accesses);
    accesses.retain(|slot| sources[&slot.get()] != Source::Mixed);

    // Pointers that are only ever null or undefined fit any space, so each space gets copies of its own.
    let space_of = |slot: &Use| if let Source::Space(space) = sources[&slot.get()] { space } else { 0 };
    accesses.sort_by_cached_key(space_of);
    let groups: Vec<_> = accesses
        .chunk_by(|one, other| space_of(one) == space_of(other))
        .map(|group| (space_of(&group[0]), group))
        .collect();
    let mut heirs = Vec::new();
    for (space, group) in groups {
        heirs.extend(search.lift(group, space));
    }
    let mut calls: Vec<Instruction> =
        accesses.iter().map(|slot| slot.point_of_use()).filter(|user| user.is_call()).collect();
    calls.dedup();
    calls.into_iter().for_each(|call| redeclare(module, call, call.ty()));
    erase_orphans(heirs);
    !accesses.is_empty()
}

/// Where a pointer may come from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    /// Only null, undef or poison.
    Nothing,
    Space(u32),
    /// Several ordinary spaces, or a special one.
    Mixed,
}

impl Source {
    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, one) | (one, Self::Nothing) => one,
            _ if self == other => self,
            _ => Self::Mixed,
        }
    }
}

struct Search<'a> {
    special: &'a RangeInclusive<u32>,
}

impl Search<'_> {
    /// The operands that a pointer is made from, or else where it comes from.
    fn step(&self, pointer: Value) -> Result<Range<u32>, Source> {
        use Opcode::*;
        let space = pointer.ty().space().ok_or(Source::Mixed)?;
        if !self.special.contains(&space) {
            return Err(Source::Space(space));
        }
        match pointer.operation() {
            Some(LLVMGetElementPtr) if is_number_as_address(pointer) => Err(Source::Mixed),
            Some(LLVMBitCast | LLVMAddrSpaceCast | LLVMGetElementPtr | LLVMFreeze) => Ok(0..1),
            Some(LLVMSelect) => Ok(1..3),
            Some(LLVMPHI) => Ok(0..pointer.operand_count()),
            _ if matches!(pointer.kind(), ValueKind::Null | ValueKind::Undef | ValueKind::Poison) => {
                Err(Source::Nothing)
            }
            _ => Err(Source::Mixed),
        }
    }

    fn inputs<'c>(&self, pointer: Value<'c>) -> impl Iterator<Item = Value<'c>> + use<'c> {
        self.step(pointer).unwrap_or(0..0).map(move |index| pointer.operand(index))
    }

    fn may_succeed(&self, mut pointer: Value) -> bool {
        for _ in 0..QUICK_STEPS {
            match self.step(pointer) {
                Ok(operands) if operands.is_empty() => break,
                Ok(operands) => pointer = pointer.operand(operands.start),
                Err(source) => return source != Source::Mixed,
            }
        }
        true
    }

    /// The source of every pointer behind `accesses`. It flows forwards, and changes at most twice for each.
    fn sources<'c>(&self, accesses: &[Use<'c>]) -> FxHashMap<Value<'c>, Source> {
        let (mut sources, mut users) = (FxHashMap::default(), FxHashMap::<Value, Vec<Value>>::default());
        let mut pending = Vec::new();
        for pointer in post_order(accesses.iter().map(|slot| slot.get()), |pointer| self.inputs(pointer)) {
            sources.insert(pointer, Source::Nothing);
            pending.extend(self.step(pointer).err().map(|source| (pointer, source)));
            self.inputs(pointer).for_each(|input| users.entry(input).or_default().push(pointer));
        }
        while let Some((pointer, arriving)) = pending.pop() {
            let new = sources[&pointer].or(arriving);
            if sources.insert(pointer, new) != Some(new) {
                pending.extend(users.get(&pointer).into_iter().flatten().map(|&user| (user, new)));
            }
        }
        sources
    }

    /// Rebuilds the pointers behind `accesses` in `space`. Gives each special instruction with what replaces it.
    fn lift<'c>(&self, accesses: &[Use<'c>], space: u32) -> Vec<(Instruction<'c>, Value<'c>)> {
        let pointers = post_order(accesses.iter().map(|slot| slot.get()), |pointer| self.inputs(pointer));
        let instructions =
            || pointers.iter().filter(|&&one| self.step(one).is_ok()).filter_map(|one| one.as_instruction());
        let is_cast = |one: Value| matches!(one.operation(), Some(Opcode::LLVMBitCast | Opcode::LLVMAddrSpaceCast));
        // Copies come first and get their operands last, because they may form cycles.
        let copy =
            |one: Instruction<'c>| (one, Builder::before(one).retyped_copy(one, one.ty().in_space(space), ".lifted"));
        let copies: Vec<_> = instructions().filter(|one| !is_cast(one.value())).map(copy).collect();
        let mut lifted: FxHashMap<Value, Value> = copies.iter().map(|(old, new)| (old.value(), new.value())).collect();

        // Without the copies, only casts in dead code can form a cycle.
        let copied: FxHashSet<Value> = lifted.keys().copied().collect();
        let uncopied = |pointer: &Value<'c>| !copied.contains(pointer);
        for pointer in
            post_order(pointers.iter().copied().filter(uncopied), |pointer| self.inputs(pointer).filter(uncopied))
        {
            let ty = pointer.ty().in_space(space);
            let new_operand = |one: Value<'c>| lifted.get(&one).copied();
            let new = match (self.step(pointer), pointer.as_instruction()) {
                (Err(Source::Nothing), _) if pointer.kind() == ValueKind::Null => ty.null(),
                (Err(Source::Nothing), _) if pointer.kind() == ValueKind::Undef => ty.undef(),
                (Err(Source::Nothing), _) => ty.poison(),
                (Err(_), _) => pointer,
                (Ok(_), Some(cast)) => {
                    Builder::before(cast).cast(new_operand(cast.operand(0)).unwrap_or(ty.poison()), ty)
                }
                (Ok(_), None) if is_cast(pointer) => lifted[&pointer.operand(0)].constant_pointer_cast(ty),
                (Ok(_), None) => {
                    let parts: Vec<Value> = pointer.parts().map(|part| new_operand(part).unwrap_or(part)).collect();
                    pointer.rebuilt(ty, pointer.part_type(), &parts)
                }
            };
            lifted.insert(pointer, new);
        }

        let inputs = copies
            .iter()
            .flat_map(|&(old, new)| self.step(old.value()).unwrap_or(0..0).map(move |index| new.slot(index)));
        inputs.chain(accesses.iter().copied()).for_each(|slot| slot.set(lifted[&slot.get()]));
        instructions().map(|old| (old, lifted[&old.value()])).collect()
    }
}

/// An offset from null that is only known at run time may be any address. In space 0 the access would be undefined.
fn is_number_as_address(gep: Value) -> bool {
    gep.operand(0).behind_bitcasts().kind() == ValueKind::Null && !gep.operands().skip(1).all(Value::is_constant)
}

/// Erases the replaced instructions that nothing needs any more, cycles included. Debug info moves to their heirs.
fn erase_orphans<'c>(heirs: Vec<(Instruction<'c>, Value<'c>)>) {
    let mut orphans: FxHashMap<Value, Value> = heirs.iter().map(|&(old, heir)| (old.value(), heir)).collect();
    let used_elsewhere = |old: &Value| old.uses().any(|slot| !orphans.contains_key(&slot.user()));
    let mut needed: Vec<Value> = heirs.iter().map(|(old, _)| old.value()).filter(used_elsewhere).collect();
    while let Some(value) = needed.pop() {
        let Some((heir, old)) = orphans.remove(&value).zip(value.as_instruction()) else { continue };
        if old.opcode() == Opcode::LLVMFreeze {
            // Two freezes of one poison may differ, and the old one may guard the access.
            old.slot(0).set(Builder::before(old).cast(heir, old.ty()));
        } else {
            needed.extend(old.operands());
        }
    }
    heirs
        .into_iter()
        .filter(|(old, _)| orphans.remove(&old.value()).is_some())
        .for_each(|(old, heir)| old.retire(heir));
}
