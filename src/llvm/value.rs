//! What all values have in common.

use super::ffi::{Slice, c_api, handle, linked};
use super::{Function, Global, Instruction, Type};
use llvm_sys::core::{LLVMGetValueName2, LLVMSetValueName2};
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

/// Must match `ValueKind` in values.cpp.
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
}

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_value_kind(value: Value) -> ValueKind;
    safe fn las_type_of<'c>(value: Value<'c>) -> Type<'c>;
    safe fn las_set_type<'c>(value: Value<'c>, ty: Type<'c>);
    safe fn las_stored_type<'c>(value: Value<'c>) -> Option<Type<'c>>;
    safe fn las_set_stored_type<'c>(value: Value<'c>, ty: Type<'c>);
    safe fn las_argument_index(argument: Value) -> u32;
    safe fn las_is_swifterror(value: Value) -> bool;
    safe fn las_is_well_defined(value: Value) -> bool;
    safe fn las_is_used_by_metadata(value: Value) -> bool;
    safe fn las_set_use<'c>(slot: Use<'c>, value: Value<'c>);
}

impl<'c> Value<'c> {
    pub fn value(self) -> Self {
        self
    }

    pub fn kind(self) -> ValueKind {
        las_value_kind(self)
    }

    pub fn ty(self) -> Type<'c> {
        las_type_of(self)
    }

    /// Changes the type and nothing else. For values that belong to one module.
    pub fn set_type(self, ty: Type<'c>) {
        las_set_type(self, ty);
    }

    /// The second type of a GEP (its source), an alloca, a call or inline asm (the signature), or a global (its value).
    pub fn stored_type(self) -> Option<Type<'c>> {
        las_stored_type(self)
    }

    /// For instructions and globals that have one. A call takes its own type from the new signature.
    pub fn set_stored_type(self, ty: Type<'c>) {
        las_set_stored_type(self, ty);
    }

    pub fn name(self) -> Vec<u8> {
        let mut size = 0;
        // SAFETY: LLVM gives `size` bytes, which are copied at once.
        unsafe { Slice::from_raw(LLVMGetValueName2(self.raw(), &mut size).cast::<u8>(), size) }.get().to_vec()
    }

    /// LLVM adds a number if the name is taken.
    pub fn set_name(self, name: &[u8]) {
        // SAFETY: the pointer and the length describe `name`.
        unsafe { LLVMSetValueName2(self.raw(), name.as_ptr().cast(), name.len()) }
    }

    /// Takes the name of `model` with a suffix, if it has one.
    pub fn name_after(self, model: Value<'c>, suffix: &str) {
        let name = model.name();
        if !name.is_empty() {
            self.set_name(&[&name, suffix.as_bytes()].concat());
        }
    }

    /// Leaves `old` without a name.
    pub fn take_name(self, old: Value<'c>) {
        let name = old.name();
        if !name.is_empty() {
            old.set_name(b"");
            self.set_name(&name);
        }
    }

    pub fn is_swifterror(self) -> bool {
        las_is_swifterror(self)
    }

    /// Whether LLVM can show that the value is neither undef nor poison.
    pub fn is_well_defined(self) -> bool {
        las_is_well_defined(self)
    }

    /// For instructions, constants and globals.
    pub fn operand_count(self) -> u32 {
        let count: i32 = c_api!(LLVMGetNumOperands(self));
        count as u32
    }

    pub fn operand(self, index: u32) -> Value<'c> {
        c_api!(LLVMGetOperand(self, index))
    }

    pub fn operands(self) -> impl DoubleEndedIterator<Item = Value<'c>> + use<'c> {
        (0..self.operand_count()).map(move |index| self.operand(index))
    }

    pub fn slot(self, index: u32) -> Use<'c> {
        c_api!(LLVMGetOperandUse(self, index))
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

    pub fn is_used_by_metadata(self) -> bool {
        las_is_used_by_metadata(self)
    }

    /// For values that belong to one module. Metadata follows.
    pub fn replace_all_uses_with(self, new: Value<'c>) {
        c_api!(LLVMReplaceAllUsesWith(self, new))
    }

    pub fn as_instruction(self) -> Option<Instruction<'c>> {
        Instruction::wrap(self.raw()).filter(|_| self.kind() == ValueKind::Instruction)
    }

    pub fn as_function(self) -> Option<Function<'c>> {
        Function::wrap(self.raw()).filter(|_| self.kind() == ValueKind::Function)
    }

    /// For arguments.
    pub fn argument_index(self) -> usize {
        las_argument_index(self) as usize
    }

    pub fn as_global(self) -> Option<Global<'c>> {
        Global::wrap(self.raw()).filter(|_| self.is_global())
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
    pub fn set(self, value: Value<'c>) {
        las_set_use(self, value);
    }

    pub fn user(self) -> Value<'c> {
        c_api!(LLVMGetUser(self))
    }
}
