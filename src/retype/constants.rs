//! Rebuilds constants once the globals under them have their new types.

use super::TypeMap;
use crate::cache::Memo;
use crate::graph::post_order;
use crate::llvm::{Opcode, Type, Value, ValueKind};
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

/// The new constant for each old one.
#[derive(Default)]
pub struct ConstantMap<'c> {
    /// The globals and block addresses whose type changed in place.
    retyped: FxHashSet<Value<'c>>,
    new_constants: Memo<Value<'c>, Value<'c>>,
}

impl<'c> ConstantMap<'c> {
    /// Changes the type of a global or a block address. Call it for all of them before `get`.
    pub(super) fn retype(&mut self, symbol: Value<'c>, ty: Type<'c>) {
        if symbol.ty() != ty {
            symbol.set_type(ty);
            self.retyped.insert(symbol);
        }
    }

    /// Like `retype`, but whatever uses the symbol gets a cast back to its old type.
    pub(super) fn retype_behind_cast(&mut self, symbol: Value<'c>, ty: Type<'c>) {
        let old = symbol.ty();
        self.retype(symbol, ty);
        self.new_constants.insert(symbol, symbol.constant_pointer_cast(old));
    }

    /// For constants and inline asm.
    #[inline]
    pub fn get(&mut self, old: Value<'c>, types: &mut TypeMap<'_, 'c>) -> Value<'c> {
        match self.new_constants.get(old) {
            Some(new) => new,
            None => self.rebuild_with_parts(old, types),
        }
    }

    /// Each constant that was met.
    pub(super) fn met(&self) -> impl Iterator<Item = Value<'c>> {
        self.new_constants.entries().map(|(old, _)| old)
    }

    #[inline(never)]
    fn rebuild_with_parts(&mut self, root: Value<'c>, types: &mut TypeMap<'_, 'c>) -> Value<'c> {
        let mut pending: SmallVec<[Value; 16]> = smallvec![root];
        while let Some(&old) = pending.last() {
            if self.new_constants.get(old).is_some() {
                pending.pop();
                continue;
            }
            let count = pending.len();
            let is_waiting = |part: &Value<'c>| {
                part.kind() != ValueKind::Data && !part.is_global() && self.new_constants.get(*part).is_none()
            };
            pending.extend(old.parts().filter(is_waiting));
            if pending.len() == count {
                let new = self.rebuild(old, types);
                self.new_constants.insert(old, new);
                pending.pop();
            }
        }
        self.get(root, types)
    }

    fn rebuild(&mut self, old: Value<'c>, types: &mut TypeMap<'_, 'c>) -> Value<'c> {
        use ValueKind::*;
        match old.kind() {
            kind @ (Null | Undef | Poison) => match (types.get(old.ty()), kind) {
                (ty, _) if ty == old.ty() => old,
                (ty, Null) => ty.null(),
                (ty, Undef) => ty.undef(),
                (ty, _) => ty.poison(),
            },
            Expression | Aggregate | SignedPointer | InlineAsm => self.rebuild_from_parts(old, types),
            SymbolWrapper => {
                // LLVM keeps one wrapper for each global, so it belongs to this module.
                self.retype(old, old.operand(0).ty());
                old
            }
            _ => old,
        }
    }

    fn rebuild_from_parts(&self, old: Value<'c>, types: &mut TypeMap<'_, 'c>) -> Value<'c> {
        let (ty, part_type) = (types.get(old.ty()), old.part_type().map(|ty| types.get(ty)));
        let mut is_same = ty == old.ty() && part_type == old.part_type();
        let new_part = |part| {
            let new = self.new_constants.get(part).unwrap_or(part);
            is_same &= new == part && !self.retyped.contains(&part);
            new
        };
        let parts: SmallVec<[Value; 16]> = old.parts().map(new_part).collect();
        if is_same {
            return old;
        }
        let is_cast = matches!(old.expression_opcode(), Some(Opcode::AddrSpaceCast | Opcode::BitCast));
        if is_cast && ty.scalar_space().is_some() && parts[0].ty().scalar_space().is_some() {
            parts[0].constant_pointer_cast(ty)
        } else {
            old.rebuilt(ty, part_type, &parts)
        }
    }

    /// Destroys the unused constants that are built on a retyped global. They are ill-typed now, and LLVM would trip
    /// over them when the global is next replaced. `dependents` holds at least the constants that used one directly.
    pub(super) fn destroy_stale(&self, dependents: impl IntoIterator<Item = Value<'c>>) {
        if self.retyped.is_empty() {
            return;
        }
        // Only metadata may use some of the new constants, and that does not show as a use.
        let current: FxHashSet<Value> = self.new_constants.entries().map(|(_, new)| new).collect();
        let is_stale = |dependent: &Value<'c>| dependent.operands().any(|part| self.retyped.contains(&part));
        let other_symbols = self.retyped.iter().copied().filter(|symbol| !symbol.is_global());
        for constant in post_order(dependents.into_iter().filter(is_stale).chain(other_symbols), Value::constant_users)
        {
            let is_symbol = constant.kind() == ValueKind::BlockAddress || self.retyped.contains(&constant);
            if !is_symbol && !constant.is_used() && !current.contains(&constant) {
                constant.destroy_constant();
            }
        }
    }
}
