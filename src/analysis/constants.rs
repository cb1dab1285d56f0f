//! The operands that must stay constants.

use crate::llvm::{Instruction, ValueKind};

/// The intrinsics, by the start of their name, that read a constant argument while the program is compiled.
const READERS_OF_CONSTANTS: [&str; 8] = [
    "llvm.coro.",
    "llvm.eh.",
    "llvm.gcroot",
    "llvm.icall.branch.funnel",
    "llvm.init.trampoline",
    "llvm.instrprof.",
    "llvm.localrecover",
    "llvm.objc.clang.arc.",
];

/// Whether the constants among an instruction's operands must stay constants.
pub fn needs_constants(user: Instruction) -> bool {
    let is_asm = user.as_call().is_some_and(|call| call.callee_slot().get().kind() == ValueKind::InlineAsm);
    let is_reader = |name: &str| !name.is_empty() && READERS_OF_CONSTANTS.iter().any(|start| name.starts_with(start));
    user.is_pad() || is_asm || is_reader(user.intrinsic_name())
}
