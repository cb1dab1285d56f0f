//! Removes the `addrspacecast` instructions that no longer change the address space.

use crate::llvm::{Builder, Instruction, Opcode, Value, hot};
use smallvec::SmallVec;

/// Gives the number of casts that went. They are in the order of the code, and their functions have all new types.
#[inline(always)]
pub fn remove_needless(casts: &[Instruction]) -> usize {
    // Backwards, or the debug records of a row of casts would be handed from each to the next.
    hot(move || casts.iter().rev().filter(|&&cast| remove_if_needless(cast)).count())
}

fn remove_if_needless(cast: Instruction) -> bool {
    let (source, ty) = (cast.operand(0), cast.ty());
    if source.ty() == ty {
        bypass(cast, source);
    } else if source.ty().scalar_space() == ty.scalar_space() {
        // With typed pointers the cast also changed the pointee.
        let bitcast = Builder::before(cast).cast(source, ty);
        bitcast.take_name(cast.value());
        cast.replace_all_uses_with(bitcast);
    } else {
        return false;
    }
    cast.erase();
    true
}

/// The operand of an `addrspacecast` that keeps the type.
fn behind_no_op(value: Value) -> Option<Value> {
    let cast = Some(value).filter(|value| value.operation() == Some(Opcode::AddrSpaceCast))?.as_instruction()?;
    Some(cast.operand(0)).filter(|source| source.ty() == cast.ty())
}

/// Gives the users of `cast`, and of the no-op casts behind it, the value at the start of the chain. So each use
/// moves once, in whichever order the casts stand.
fn bypass<'c>(cast: Instruction<'c>, source: Value<'c>) {
    let (mut chain, mut origin) = (SmallVec::<[Value; 4]>::new(), source);
    while let Some(behind) = behind_no_op(origin) {
        // Only dead code can hold a cycle. Walking one meets the middle of the chain again.
        if chain.get(chain.len() / 2) == Some(&origin) {
            origin = cast.ty().poison();
            break;
        }
        chain.push(origin);
        origin = behind;
    }
    chain.iter().for_each(|link| link.replace_all_uses_with(origin));
    cast.replace_all_uses_with(origin);
}
