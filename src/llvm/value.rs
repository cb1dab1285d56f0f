//! What all values have in common.

use super::ffi::{ShimEnum, Slice, Tag, c_api, handle, linked};
use super::{Call, Function, Global, Instruction, Opcode, Type};
use llvm_sys::{LLVMUse, LLVMValue};

handle!(
    /// Anything that can be an operand.
    Value,
    LLVMValue
);
handle!(
    /// One operand slot of an instruction, a constant or a global.
    Use,
    LLVMUse
);

/// The classes of value that this crate tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[allow(dead_code, reason = "the shim makes the values")]
pub enum ValueKind {
    Argument,
    Block,
    Instruction,
    Function,
    Variable,
    /// An alias or an ifunc.
    IndirectSymbol,
    BlockAddress,
    /// `dso_local_equivalent` or `no_cfi`.
    SymbolWrapper,
    Expression,
    Aggregate,
    /// `ptrauth`.
    SignedPointer,
    /// `null`, `zeroinitializer`.
    Null,
    Undef,
    Poison,
    /// Numbers, arrays of numbers and `none`.
    Data,
    InlineAsm,
    Metadata,
    /// A constant of a class that this crate does not know.
    Unknown,
}

// SAFETY: the enum is `repr(u8)`, with no explicit numbers.
unsafe impl ShimEnum for ValueKind {
    const LAST: u8 = Self::Unknown as u8;
}

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_value_kind(value: Value) -> Tag<ValueKind>;
    safe fn las_type_of<'c>(value: Value<'c>) -> Type<'c>;
    safe fn las_set_type<'c>(value: Value<'c>, ty: Type<'c>);
    safe fn las_stored_type<'c>(value: Value<'c>) -> Option<Type<'c>>;
    safe fn las_name<'c>(value: Value<'c>) -> Slice<'c, u8>;
    safe fn las_set_name(value: Value, name: Slice<u8>);
    safe fn las_argument_index(argument: Value) -> u32;
    safe fn las_operand_count(value: Value) -> u32;
    safe fn las_operand<'c>(value: Value<'c>, index: u32) -> Option<Value<'c>>;
    safe fn las_slot<'c>(value: Value<'c>, index: u32) -> Option<Use<'c>>;
    safe fn las_is_swifterror(value: Value) -> bool;
    safe fn las_is_well_defined(value: Value) -> bool;
    safe fn las_has_more_uses_than(value: Value, count: u32) -> bool;
    safe fn las_is_used_by_metadata(value: Value) -> bool;
    safe fn las_set_use<'c>(slot: Use<'c>, value: Value<'c>);
}

impl<'c> Value<'c> {
    pub fn value(self) -> Self {
        self
    }

    pub fn kind(self) -> ValueKind {
        las_value_kind(self).get()
    }

    pub fn ty(self) -> Type<'c> {
        las_type_of(self)
    }

    /// Changes the type and nothing else. For values that belong to one module.
    pub(in crate::edit) fn set_type(self, ty: Type<'c>) {
        debug_assert!(self.belongs_to_one_module());
        las_set_type(self, ty);
    }

    /// The second type of a GEP (its source), an alloca, a call or inline asm (the signature), or a global (its value).
    pub fn stored_type(self) -> Option<Type<'c>> {
        las_stored_type(self)
    }

    fn belongs_to_one_module(self) -> bool {
        !self.is_constant()
            || self.is_global()
            || matches!(self.kind(), ValueKind::BlockAddress | ValueKind::SymbolWrapper)
    }

    pub fn name(self) -> Vec<u8> {
        las_name(self).get().to_vec()
    }

    pub fn has_name(self, name: &[u8]) -> bool {
        las_name(self).get() == name
    }

    pub fn name_starts_with(self, prefix: &[u8]) -> bool {
        las_name(self).get().starts_with(prefix)
    }

    /// LLVM adds a number if the name is taken.
    pub(in crate::edit) fn set_name(self, name: &[u8]) {
        las_set_name(self, Slice::new(name));
    }

    /// Takes the name of `model` with a suffix, if it has one.
    pub(in crate::edit) fn name_after(self, model: Value<'c>, suffix: &str) {
        let name = model.name();
        if !name.is_empty() {
            self.set_name(&[&name, suffix.as_bytes()].concat());
        }
    }

    /// Leaves `old` without a name.
    pub(in crate::edit) fn take_name(self, old: Value<'c>) {
        let name = old.name();
        if !name.is_empty() {
            old.set_name(b"");
            self.set_name(&name);
        }
    }

    /// Raises the alignment of a variable or an alloca to at least `bytes`.
    pub(in crate::edit) fn align_to(self, bytes: u64) {
        assert!(self.kind() == ValueKind::Variable || self.operation() == Some(Opcode::Alloca));
        let stated: u32 = c_api!(LLVMGetAlignment(self));
        if let Some(bytes) = u32::try_from(bytes).ok().filter(|&bytes| bytes > stated) {
            c_api!(LLVMSetAlignment(self, bytes))
        }
    }

    pub fn is_swifterror(self) -> bool {
        las_is_swifterror(self)
    }

    /// Whether LLVM can show that the value is neither undef nor poison.
    pub fn is_well_defined(self) -> bool {
        las_is_well_defined(self)
    }

    pub fn operand_count(self) -> u32 {
        las_operand_count(self)
    }

    pub fn operand(self, index: u32) -> Value<'c> {
        las_operand(self, index).expect("the operand exists")
    }

    pub fn operands(self) -> impl DoubleEndedIterator<Item = Value<'c>> + use<'c> {
        (0..self.operand_count()).map(move |index| self.operand(index))
    }

    pub fn slot(self, index: u32) -> Use<'c> {
        las_slot(self, index).expect("the operand exists")
    }

    pub fn slots(self) -> impl Iterator<Item = Use<'c>> + use<'c> {
        (0..self.operand_count()).map(move |index| self.slot(index))
    }

    /// The slots that hold this value. Numbers, null, undef and poison may list none.
    pub fn uses(self) -> impl Iterator<Item = Use<'c>> + use<'c> {
        linked(c_api!(LLVMGetFirstUse(self)), |slot| c_api!(LLVMGetNextUse(slot)))
    }

    pub fn is_used(self) -> bool {
        self.uses().next().is_some()
    }

    /// Not for numbers, null, undef and poison.
    pub fn has_more_uses_than(self, count: u32) -> bool {
        las_has_more_uses_than(self, count)
    }

    pub fn is_used_by_metadata(self) -> bool {
        las_is_used_by_metadata(self)
    }

    /// For values that belong to one module. Metadata follows.
    pub(in crate::edit) fn replace_all_uses_with(self, new: Value<'c>) {
        debug_assert!(self.belongs_to_one_module() && self.ty() == new.ty());
        c_api!(LLVMReplaceAllUsesWith(self, new))
    }

    pub fn as_instruction(self) -> Option<Instruction<'c>> {
        Instruction::of(self)
    }

    pub fn as_call(self) -> Option<Call<'c>> {
        Call::of(self.as_instruction()?)
    }

    pub fn as_function(self) -> Option<Function<'c>> {
        Function::of(self.as_global()?)
    }

    /// For arguments.
    pub fn argument_index(self) -> usize {
        assert_eq!(self.kind(), ValueKind::Argument);
        las_argument_index(self) as usize
    }

    pub fn as_global(self) -> Option<Global<'c>> {
        Global::of(self)
    }

    /// For arguments and instructions.
    pub fn function(self) -> Function<'c> {
        self.parent_function().expect("the value is an argument or an instruction")
    }

    /// The function that holds an argument or an instruction.
    pub fn parent_function(self) -> Option<Function<'c>> {
        match self.kind() {
            ValueKind::Argument => c_api!(LLVMGetParamParent(self)),
            _ => self.as_instruction().map(|instruction| instruction.block().function()),
        }
    }
}

impl<'c> Use<'c> {
    pub fn get(self) -> Value<'c> {
        c_api!(LLVMGetUsedValue(self))
    }

    /// For operands of instructions and globals. Other constants are shared, so they never change.
    pub(in crate::edit) fn set(self, value: Value<'c>) {
        debug_assert!(!self.user().is_constant() || self.user().is_global());
        las_set_use(self, value);
    }

    pub fn user(self) -> Value<'c> {
        c_api!(LLVMGetUser(self))
    }
}
