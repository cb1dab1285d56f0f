//! The operations of instructions and constant expressions.

use super::Value;
use super::ffi::{ShimEnum, Tag};

/// The operations that this crate tells apart. LLVM's own numbers differ between versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
#[allow(dead_code, reason = "the shim makes the values")]
pub enum Opcode {
    /// Other arithmetic, plain branches, and whatever a later LLVM adds.
    Other,
    Ret,
    IndirectBr,
    Resume,
    Call,
    Invoke,
    CallBr,
    LandingPad,
    CatchPad,
    CleanupPad,
    CatchSwitch,
    Alloca,
    Load,
    Store,
    AtomicRMW,
    AtomicCmpXchg,
    Fence,
    VAArg,
    GetElementPtr,
    /// Between two pointers, or between two types that are no pointers.
    BitCast,
    /// A `bitcast` of a pointer to the byte type.
    PtrToBytes,
    /// A `bitcast` of the byte type to a pointer.
    BytesToPtr,
    AddrSpaceCast,
    IntToPtr,
    PtrToInt,
    PtrToAddr,
    Add,
    Sub,
    Mul,
    UDiv,
    URem,
    Shl,
    LShr,
    And,
    Or,
    Xor,
    Trunc,
    ZExt,
    ICmp,
    Phi,
    Select,
    Freeze,
    ExtractElement,
    InsertElement,
    ShuffleVector,
    ExtractValue,
    InsertValue,
    /// What the shim says of a value that is neither an instruction nor an expression.
    NoOperation,
}

// SAFETY: the enum is `repr(u8)`, with no explicit numbers.
unsafe impl ShimEnum for Opcode {
    const LAST: u8 = Self::NoOperation as u8;
}

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_opcode(value: Value) -> Tag<Opcode>;
}

impl Value<'_> {
    /// The operation of an instruction or a constant expression.
    pub fn operation(self) -> Option<Opcode> {
        Some(las_opcode(self).get()).filter(|&opcode| opcode != Opcode::NoOperation)
    }
}
