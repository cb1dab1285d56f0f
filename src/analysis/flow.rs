//! The one description of how instructions and constants hand pointers on.

use crate::llvm::{Call, Gep, Opcode, Value, ValueKind};
use std::ops::Range;

/// Only dead code can hold a cycle of casts, so a `trail` ends after this many steps.
const LONGEST_TRAIL: usize = 256;

/// How a value that holds pointers comes from its operands. Where one operand matters, it is the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Null, undef or poison.
    Blank,
    /// Another pointee, or a vector of one lane.
    BitCast,
    SpaceCast,
    /// A cast from the byte type, whose value may be an earlier pointer.
    FromBytes,
    Gep,
    Freeze,
    /// An intrinsic that gives the same address.
    Forwarded,
    /// An intrinsic that gives another address in the same object.
    Adjusted,
    /// A phi or a select, with the operands that it chooses from.
    Merge(Range<u32>),
    /// Puts pointers into the lanes of a vector, takes one out, or shuffles them.
    Lanes,
    /// Puts a field into an aggregate, or takes one out.
    Fields,
    /// Reads memory at its first operand. If it `is_masked`, its last two arguments are the mask and the other lanes.
    Loaded {
        is_masked: bool,
    },
    /// A source of which nothing is known: an argument, a call, a number, or an operation that is not described here.
    Opaque,
}

impl Flow {
    /// Whether it gives an address in the same object and the same space.
    pub fn only_offsets(self) -> bool {
        matches!(self, Self::Gep | Self::BitCast)
    }
}

pub fn flow_of(value: Value) -> Flow {
    let Some(opcode) = value.operation() else {
        let is_blank = matches!(value.kind(), ValueKind::Null | ValueKind::Undef | ValueKind::Poison);
        return if is_blank { Flow::Blank } else { Flow::Opaque };
    };
    match opcode {
        Opcode::BitCast if value.ty().scalar_space().is_some() => Flow::BitCast,
        Opcode::BytesToPtr => Flow::FromBytes,
        Opcode::AddrSpaceCast => Flow::SpaceCast,
        Opcode::GetElementPtr => Flow::Gep,
        Opcode::Freeze => Flow::Freeze,
        Opcode::Phi => Flow::Merge(0..value.operand_count()),
        Opcode::Select => Flow::Merge(1..3),
        Opcode::InsertElement | Opcode::ExtractElement | Opcode::ShuffleVector => Flow::Lanes,
        Opcode::InsertValue | Opcode::ExtractValue => Flow::Fields,
        Opcode::Load | Opcode::AtomicRMW | Opcode::AtomicCmpXchg => Flow::Loaded { is_masked: false },
        _ => value.as_call().map_or(Flow::Opaque, flow_of_call),
    }
}

fn flow_of_call(call: Call) -> Flow {
    match call.intrinsic_name().trim_start_matches("llvm.") {
        "launder.invariant.group" | "strip.invariant.group" | "ssa.copy" | "ptr.annotation" => Flow::Forwarded,
        name if name == "ptrmask" || name == "structured.gep" || name.starts_with("preserve.") => Flow::Adjusted,
        "masked.load" | "masked.gather" | "masked.expandload" => Flow::Loaded { is_masked: true },
        "vp.load" | "vp.load.ff" | "vp.gather" | "experimental.vp.strided.load" => Flow::Loaded { is_masked: false },
        _ => Flow::Opaque,
    }
}

/// `value`, and then its first operand and so on, for as long as `passes` accepts the flow.
pub fn trail<'c>(value: Value<'c>, passes: fn(Flow) -> bool) -> impl Iterator<Item = Value<'c>> {
    let source = move |value: &Value<'c>| passes(flow_of(*value)).then(|| value.operand(0));
    std::iter::successors(Some(value), source).take(LONGEST_TRAIL)
}

/// What a pointer is an offset or a cast of, such as its alloca.
pub fn underlying_object(value: Value) -> Value {
    trail(value, |flow| matches!(flow, Flow::BitCast | Flow::SpaceCast | Flow::Gep)).last().unwrap_or(value)
}

/// Whether a pointer is an alloca or a variable that exists, or an offset that stays in one. It is then not null.
pub fn is_in_object(pointer: Value) -> bool {
    let mut steps = trail(pointer, Flow::only_offsets).take_while(|step| step.as_gep().is_none_or(Gep::is_inbounds));
    steps.any(|step| {
        step.operation() == Some(Opcode::Alloca) || step.as_global().is_some_and(|global| !global.is_extern_weak())
    })
}

/// Whether it subtracts one pointer's address from another's.
pub fn is_difference(value: Value) -> bool {
    let pointer_type =
        |side: Value| (side.operation() == Some(Opcode::PtrToInt)).then(|| side.operand(0).ty().scalar_space());
    value.operation() == Some(Opcode::Sub)
        && pointer_type(value.operand(0)).is_some_and(|first| pointer_type(value.operand(1)) == Some(first))
}

/// Whether it is a `ptrtoint` that serves nothing but such differences.
pub fn is_difference_operand(value: Value) -> bool {
    value.operation() == Some(Opcode::PtrToInt) && value.uses().all(|slot| is_difference(slot.user()))
}

pub fn behind_bitcasts(value: Value) -> Value {
    trail(value, |flow| flow == Flow::BitCast).last().unwrap_or(value)
}

pub fn behind_casts(value: Value) -> Value {
    trail(value, |flow| matches!(flow, Flow::BitCast | Flow::SpaceCast)).last().unwrap_or(value)
}

/// Where a pointer may come from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    /// Only null, undef or poison.
    Nothing,
    Space(u32),
    /// Several spaces, or one that is not known.
    Mixed,
}

impl Source {
    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, only) | (only, Self::Nothing) => only,
            _ if self == other => self,
            _ => Self::Mixed,
        }
    }
}
