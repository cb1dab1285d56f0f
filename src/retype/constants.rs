//! Rebuilds constants once the globals under them have their new types.

use crate::cache::Memo;
use crate::graph::post_order;
use crate::llvm::{Opcode, Type, Value, ValueKind};
use rustc_hash::FxHashSet;

/// The new constant for each old one.
pub struct ConstantMap<'c, NewType> {
    new_type: NewType,
    /// The globals and block addresses whose type changed in place.
    retyped: FxHashSet<Value<'c>>,
    new_constants: Memo<Value<'c>, Value<'c>>,
}

impl<'c, NewType: Fn(Type<'c>) -> Type<'c>> ConstantMap<'c, NewType> {
    pub fn new(new_type: NewType) -> Self {
        Self { new_type, retyped: FxHashSet::default(), new_constants: Memo::default() }
    }

    /// Changes the type of a global or a block address. Call it for all of them before `get`.
    pub fn retype(&mut self, symbol: Value<'c>, ty: Type<'c>) {
        if symbol.ty() != ty {
            symbol.set_type(ty);
            self.retyped.insert(symbol);
        }
    }

    /// Like `retype`, but whatever uses the symbol gets a cast back to its old type.
    pub fn retype_behind_cast(&mut self, symbol: Value<'c>, ty: Type<'c>) {
        let old = symbol.ty();
        self.retype(symbol, ty);
        self.new_constants.insert(symbol, symbol.constant_pointer_cast(old));
    }

    /// For constants and inline asm.
    #[inline]
    pub fn get(&mut self, old: Value<'c>) -> Value<'c> {
        self.new_constants.get(old).unwrap_or_else(|| self.rebuild_with_parts(old))
    }

    #[cold]
    fn rebuild_with_parts(&mut self, root: Value<'c>) -> Value<'c> {
        let is_new = |part: &Value<'c>| part.kind() != ValueKind::Data && self.new_constants.get(*part).is_none();
        let mut new = root;
        for old in post_order([root], |constant| constant.parts().filter(is_new)) {
            new = self.rebuild(old);
            self.new_constants.insert(old, new);
        }
        new
    }

    fn rebuild(&mut self, old: Value<'c>) -> Value<'c> {
        use ValueKind::*;
        let new_type = || (self.new_type)(old.ty());
        match old.kind() {
            Null => new_type().null(),
            Undef => new_type().undef(),
            Poison => new_type().poison(),
            Expression | Aggregate | SignedPointer | InlineAsm => self.rebuild_from_parts(old),
            SymbolWrapper => {
                // LLVM keeps one wrapper for each global, so it belongs to this module.
                self.retype(old, old.operand(0).ty());
                old
            }
            _ => old,
        }
    }

    fn rebuild_from_parts(&self, old: Value<'c>) -> Value<'c> {
        let (ty, part_type) = ((self.new_type)(old.ty()), old.part_type().map(&self.new_type));
        let parts: Vec<Value> = old.parts().map(|part| self.new_constants.get(part).unwrap_or(part)).collect();
        let same_parts = old.parts().zip(&parts).all(|(old, new)| old == *new && !self.retyped.contains(new));
        if same_parts && ty == old.ty() && part_type == old.part_type() {
            old
        } else if old.expression_opcode() == Some(Opcode::LLVMAddrSpaceCast) {
            parts[0].constant_pointer_cast(ty)
        } else {
            old.rebuilt(ty, part_type, &parts)
        }
    }

    /// Destroys the unused constants that are built on a retyped global. They are ill-typed now, and LLVM would trip
    /// over them when the global is next replaced. `dependents` holds at least the constants that used one directly.
    pub fn destroy_stale(self, dependents: impl IntoIterator<Item = Value<'c>>) {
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
