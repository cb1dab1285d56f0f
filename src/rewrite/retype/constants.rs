//! Rebuilds constants once the globals under them have their new types.

use super::{TypeMap, ViaGeneric};
use crate::cache::Memo;
use crate::graph::post_order;
use crate::llvm::{Opcode, Type, Value, ValueKind, hot};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

/// The new constant for each old one.
pub struct ConstantMap<'c> {
    /// The globals and block addresses whose type changed in place.
    retyped: Option<FxHashSet<Value<'c>>>,
    new_constants: Memo<Value<'c>, Value<'c>>,
}

impl<'c> ConstantMap<'c> {
    /// It is all zeros, like that of `Memo`.
    pub const EMPTY: Self = Self { retyped: None, new_constants: Memo::EMPTY };

    fn is_retyped(&self, symbol: Value<'c>) -> bool {
        self.retyped.as_ref().is_some_and(|retyped| retyped.contains(&symbol))
    }

    /// Changes the type of a global or a block address. Call it for all of them before `get`.
    #[inline(never)]
    pub(super) fn retype(&mut self, symbol: Value<'c>, ty: Type<'c>) {
        if symbol.ty() != ty {
            symbol.set_type(ty);
            self.retyped.get_or_insert_default().insert(symbol);
        }
    }

    /// Like `retype`, but whatever uses the symbol gets a cast back to its old type.
    pub(super) fn retype_behind_cast(&mut self, symbol: Value<'c>, ty: Type<'c>) {
        let old = symbol.ty();
        self.retype(symbol, ty);
        self.replace(symbol, symbol.constant_pointer_cast(old));
    }

    pub(super) fn replace(&mut self, symbol: Value<'c>, new: Value<'c>) {
        self.new_constants.insert(symbol, new);
    }

    /// For constants and inline asm.
    #[inline]
    pub fn get(&mut self, old: Value<'c>, types: &mut TypeMap<'_, 'c>) -> Value<'c> {
        match self.new_constants.get(old) {
            Some(new) => new,
            None => hot(move || self.rebuild_with_parts(old, types)),
        }
    }

    /// Each constant that was met.
    pub(super) fn met(&self) -> impl Iterator<Item = Value<'c>> {
        self.new_constants.entries().map(|(old, _)| old)
    }

    #[inline(always)]
    fn rebuild_with_parts(&mut self, root: Value<'c>, types: &mut TypeMap<'_, 'c>) -> Value<'c> {
        let (mut waiting, mut parts) = (SmallVec::<[Value; 16]>::new(), SmallVec::<[Value; 16]>::new());
        let mut old = root;
        loop {
            // It stays ahead of its parts, if any of those is not rebuilt yet.
            waiting.push(old);
            let (count, mut has_same_parts) = (waiting.len(), true);
            parts.clear();
            for part in old.parts() {
                let new = self.new_constants.get(part).or_else(|| stays_itself(part).then_some(part));
                has_same_parts &= new == Some(part) && !self.is_retyped(part);
                match new {
                    Some(new) => parts.push(new),
                    None => waiting.push(part),
                }
            }
            let mut new = old;
            if waiting.len() == count {
                waiting.pop();
                new = self.rebuild(old, &parts, has_same_parts, types);
                self.new_constants.insert(old, new);
            }
            // A part may be listed twice.
            loop {
                let Some(next) = waiting.pop() else { return new };
                if self.new_constants.get(next).is_none() {
                    old = next;
                    break;
                }
            }
        }
    }

    fn rebuild(
        &mut self,
        old: Value<'c>,
        parts: &[Value<'c>],
        has_same_parts: bool,
        types: &mut TypeMap<'_, 'c>,
    ) -> Value<'c> {
        use ValueKind::*;
        if let Some(new) = types.via_generic.and_then(|via_generic| through_generic(old, parts, via_generic, types)) {
            return new;
        }
        match old.kind() {
            kind @ (Null | Undef | Poison) => match (types.get(old.ty()), kind) {
                (ty, _) if ty == old.ty() => old,
                (ty, Null) => ty.null(),
                (ty, Undef) => ty.undef(),
                (ty, _) => ty.poison(),
            },
            Expression | Aggregate | SignedPointer | InlineAsm => {
                let (old_part_type, ty) = (old.stored_type(), types.get(old.ty()));
                let part_type = old_part_type.map(|ty| types.get(ty));
                if has_same_parts && ty == old.ty() && part_type == old_part_type {
                    old
                } else if let Some(new) = types.expression_rule.and_then(|rule| rule(old, parts, ty, part_type)) {
                    new
                } else if is_pointer_cast(old) {
                    // LLVM would keep a cast that has become needless.
                    parts[0].constant_pointer_cast(ty)
                } else {
                    old.rebuilt(ty, part_type, parts)
                }
            }
            SymbolWrapper if parts[0] != old.operand(0) && parts[0].is_global() => old.rebuilt(old.ty(), None, parts),
            SymbolWrapper => {
                // LLVM keeps one wrapper for each global, so it belongs to this module.
                self.retype(old, old.operand(0).ty());
                old
            }
            _ => old,
        }
    }

    /// Destroys the unused constants that are built on a retyped global. They are ill-typed now, and LLVM would trip
    /// over them when the global is next replaced. `dependents` holds at least the constants that used one directly.
    #[cold]
    pub(super) fn destroy_stale(&self, dependents: impl IntoIterator<Item = Value<'c>>) {
        // Only metadata may use some of the new constants, and that does not show as a use.
        let current: FxHashSet<Value> = self.new_constants.entries().map(|(_, new)| new).collect();
        let is_stale = |dependent: &Value<'c>| dependent.operands().any(|part| self.is_retyped(part));
        let other_symbols = self.retyped.iter().flatten().copied().filter(|symbol| !symbol.is_global());
        for constant in post_order(dependents.into_iter().filter(is_stale).chain(other_symbols), Value::constant_users)
        {
            let is_symbol = constant.kind() == ValueKind::BlockAddress || self.is_retyped(constant);
            if !is_symbol && !constant.is_used() && !current.contains(&constant) {
                constant.destroy_constant();
            }
        }
    }
}

/// The new constant, for the kinds that may have to go through the generic space.
#[cold]
fn through_generic<'c>(
    old: Value<'c>,
    parts: &[Value<'c>],
    via_generic: &ViaGeneric,
    types: &mut TypeMap<'_, 'c>,
) -> Option<Value<'c>> {
    let (ty, stored) = (types.get(old.ty()), old.part_type().map(|ty| types.get(ty)));
    let held = |&part: &Value<'c>| {
        Some(types.held(part.ty())).filter(|&ty| ty != part.ty()).map_or(part, |ty| part.constant_pointer_cast(ty))
    };
    let has_other_null = ty.scalar_space().is_some_and(|space| via_generic.with_other_null.contains(&space));
    let held_parts = || parts.iter().map(held).collect::<Vec<_>>();
    match (old.kind(), old.operation()) {
        (ValueKind::Null, _) if has_other_null => {
            Some(ty.in_space(via_generic.generic).null().constant_pointer_cast(ty))
        }
        (ValueKind::Aggregate, _) if ty.is_aggregate() => Some(old.rebuilt(ty, None, &held_parts())),
        (_, Some(Opcode::PtrToInt | Opcode::PtrToAddr | Opcode::PtrToBytes)) => {
            Some(old.rebuilt(ty, None, &held_parts()))
        }
        (_, Some(Opcode::IntToPtr | Opcode::BytesToPtr)) => {
            Some(old.rebuilt(types.held(ty), None, parts).constant_pointer_cast(ty))
        }
        // An offset from null is a number.
        (_, Some(Opcode::GetElementPtr)) if old.operand(0).kind() == ValueKind::Null => {
            Some(old.rebuilt(types.held(ty), Some(types.held(stored?)), &held_parts()).constant_pointer_cast(ty))
        }
        (_, Some(Opcode::GetElementPtr)) => Some(old.rebuilt(ty, Some(types.held(stored?)), parts)),
        _ => None,
    }
}

fn stays_itself(constant: Value) -> bool {
    use ValueKind::*;
    matches!(constant.kind(), Data | Function | Variable | IndirectSymbol)
}

fn is_pointer_cast(constant: Value) -> bool {
    match constant.operation() {
        Some(Opcode::BitCast) => constant.ty().scalar_space().and(constant.operand(0).ty().scalar_space()).is_some(),
        operation => operation == Some(Opcode::AddrSpaceCast),
    }
}
