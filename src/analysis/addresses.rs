//! The operands that say where memory is accessed.

use crate::llvm::{Instruction, Opcode};
use crate::targets::Access;
use smallvec::{SmallVec, smallvec};

/// Each such operand of an instruction, by its index. It may point into any space, given the right overload.
pub fn address_operands(user: Instruction) -> SmallVec<[(u32, Access); 2]> {
    let name = user.intrinsic_name().trim_start_matches("llvm.");
    let is_atomic = user.atomic_type().is_some() || name.ends_with(".atomic");
    let access = |writes| Access { writes, is_volatile: user.is_volatile(), is_atomic };
    match (user.opcode(), name) {
        (Opcode::Load, _) => smallvec![(0, access(false))],
        (Opcode::Store, _) => smallvec![(1, access(true))],
        (Opcode::AtomicRMW | Opcode::AtomicCmpXchg, _) => smallvec![(0, access(true))],
        (_, "") => smallvec![],
        _ if name.starts_with("memcpy") || name.starts_with("memmove") => {
            smallvec![(0, access(true)), (1, access(false))]
        }
        _ if name.starts_with("memset") || name == "experimental.memset.pattern" => smallvec![(0, access(true))],
        (_, "masked.load" | "masked.gather" | "masked.expandload" | "prefetch") => smallvec![(0, access(false))],
        (_, "vp.load" | "vp.gather" | "experimental.vp.strided.load") => smallvec![(0, access(false))],
        (_, "masked.store" | "masked.scatter" | "masked.compressstore") => smallvec![(1, access(true))],
        (_, "vp.store" | "vp.scatter" | "experimental.vp.strided.store") => smallvec![(1, access(true))],
        (_, "lifetime.start" | "lifetime.end") => {
            user.as_call().map(|call| (call.argument_count() - 1, access(false))).into_iter().collect()
        }
        _ => smallvec![],
    }
}
