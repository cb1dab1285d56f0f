//! Constants. The modules of a context share them, so a different constant is always a new one.

use super::ffi::{Sink, Slice, c_api, collect};
use super::{Opcode, Type, Value, ValueKind};

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_constant_users<'c>(values: Slice<Value<'c>>, users: &mut Sink<Value<'c>>);
    safe fn las_constant_pointer_cast<'c>(value: Value<'c>, ty: Type<'c>) -> Value<'c>;
    safe fn las_constant_cast<'c>(value: Value<'c>, ty: Type<'c>) -> Value<'c>;
    safe fn las_constant_offset<'c>(pointer: Value<'c>, bytes: Value<'c>) -> Value<'c>;
    safe fn las_splat_value<'c>(value: Value<'c>) -> Option<Value<'c>>;
    safe fn las_constant_spread<'c>(value: Value<'c>, shape: Type<'c>) -> Value<'c>;
    safe fn las_integer<'c>(ty: Type<'c>, low: u64, high: u64) -> Value<'c>;
    safe fn las_constant_aggregate<'c>(ty: Type<'c>, parts: Slice<Value<'c>>) -> Value<'c>;
    safe fn las_constant_element<'c>(value: Value<'c>, index: u32) -> Option<Value<'c>>;
    safe fn las_destroy_constant(value: Value);
    safe fn las_high_bits<'c>(ty: Type<'c>, lowest: u32) -> Value<'c>;
    safe fn las_rebuild_constant<'c>(
        old: Value<'c>,
        ty: Type<'c>,
        stored: Option<Type<'c>>,
        parts: Slice<Value<'c>>,
    ) -> Value<'c>;
}

impl<'c> Type<'c> {
    pub fn null(self) -> Value<'c> {
        c_api!(LLVMConstNull(self))
    }

    /// For integer types and vectors of them. The number wraps around.
    pub fn integer(self, number: i128) -> Value<'c> {
        las_integer(self, number as u64, (number >> 64) as u64)
    }

    /// For integer types and vectors of them: the number that has bit `lowest` and all above it.
    pub fn high_bits(self, lowest: u32) -> Value<'c> {
        las_high_bits(self, lowest)
    }

    /// For structs, arrays and vectors.
    pub fn constant_of(self, elements: &[Value<'c>]) -> Value<'c> {
        debug_assert!(elements.iter().all(|element| element.is_constant()));
        las_constant_aggregate(self, Slice::new(elements))
    }

    pub fn undef(self) -> Value<'c> {
        c_api!(LLVMGetUndef(self))
    }

    pub fn poison(self) -> Value<'c> {
        c_api!(LLVMGetPoison(self))
    }
}

impl<'c> Value<'c> {
    /// The constants that this one is built from. A global has none: its initializer is not part of its address.
    pub fn parts(self) -> impl DoubleEndedIterator<Item = Value<'c>> + use<'c> {
        use ValueKind::{Aggregate, Expression, SignedPointer, SymbolWrapper};
        let built = matches!(self.kind(), Aggregate | Expression | SignedPointer | SymbolWrapper);
        (0..if built { self.operand_count() } else { 0 }).map(move |index| self.operand(index))
    }

    /// The type that is part of a constant, beside its own: a GEP's source, or the signature of inline asm.
    pub fn part_type(self) -> Option<Type<'c>> {
        matches!(self.kind(), ValueKind::Expression | ValueKind::InlineAsm).then(|| self.stored_type()).flatten()
    }

    /// Globals count as constants.
    pub fn is_constant(self) -> bool {
        c_api!(LLVMIsConstant(self))
    }

    pub fn is_global(self) -> bool {
        matches!(self.kind(), ValueKind::Function | ValueKind::Variable | ValueKind::IndirectSymbol)
    }

    /// The operation of a constant expression.
    pub fn expression_opcode(self) -> Option<Opcode> {
        self.operation().filter(|_| self.kind() == ValueKind::Expression)
    }

    /// The value of an integer constant of at most 64 bits.
    pub fn as_integer(self) -> Option<u64> {
        let integer: Option<Value> = c_api!(LLVMIsAConstantInt(self));
        let small = integer.filter(|_| self.ty().scalar() == self.ty() && self.ty().scalar_bits() <= Some(64));
        small.map(|integer| c_api!(LLVMConstIntGetZExtValue(integer)))
    }

    /// Like `as_integer`, but signed, and also for a vector whose lanes agree.
    pub fn as_signed_integer(self) -> Option<i64> {
        let lane = self.splat_value().unwrap_or(self);
        lane.as_integer().map(|_| c_api!(LLVMConstIntGetSExtValue(lane)))
    }

    /// One element of a constant struct, array or vector that is no expression.
    pub fn constant_element(self, index: u32) -> Option<Value<'c>> {
        las_constant_element(self, index)
    }

    /// What all lanes of a constant vector hold, if they agree.
    pub fn splat_value(self) -> Option<Value<'c>> {
        las_splat_value(self)
    }

    /// This constant in every lane of a vector as long as `shape`.
    pub fn constant_spread(self, shape: Type<'c>) -> Value<'c> {
        las_constant_spread(self, shape)
    }

    /// An expression, aggregate, wrapper, signed pointer or inline asm like this one, with other types and parts.
    pub fn rebuilt(self, ty: Type<'c>, stored_type: Option<Type<'c>>, parts: &[Value<'c>]) -> Value<'c> {
        assert_eq!(parts.len(), self.operand_count() as usize);
        las_rebuild_constant(self, ty, stored_type, Slice::new(parts))
    }

    /// This constant pointer as another pointer type, through whichever cast that takes, if any.
    pub fn constant_pointer_cast(self, ty: Type<'c>) -> Value<'c> {
        las_constant_pointer_cast(self, ty)
    }

    /// This constant pointer as an integer, or the other way round.
    pub fn constant_number_cast(self, ty: Type<'c>) -> Value<'c> {
        assert!(self.ty().scalar_bits().is_some() != ty.scalar_bits().is_some());
        las_constant_cast(self, ty)
    }

    /// This constant pointer with an offset that need not be in bounds.
    pub fn constant_with_offset(self, bytes: i64) -> Value<'c> {
        let context = self.ty().context();
        let start = self.constant_pointer_cast(self.ty().pointing_to(context.integer_type(8)));
        las_constant_offset(start, context.integer_type(64).integer(bytes.into())).constant_pointer_cast(self.ty())
    }

    /// The constants that have this one as a part, dead ones included. For globals and constants built on them.
    pub fn constant_users(self) -> Vec<Value<'c>> {
        Self::constant_users_of_all(&[self])
    }

    /// The same for many values at once, which is faster. The order is not theirs.
    pub fn constant_users_of_all(values: &[Self]) -> Vec<Value<'c>> {
        collect(|users| las_constant_users(Slice::new(values), users))
    }

    /// For unused constants that are built on a global, and so belong to its module.
    pub(in crate::edit) fn destroy_constant(self) {
        debug_assert!(!self.is_used());
        las_destroy_constant(self);
    }
}
