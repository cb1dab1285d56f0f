//! Reads inline assembly for NVPTX, as CUDA's headers write it.

use super::Target;
use crate::llvm::{Call, ValueKind};

/// These compute, move data, or access memory at an address in brackets. None makes a generic address or asks about one.
const PLAIN_INSTRUCTIONS: &str = "ld ldu st atom red prefetch cp ldmatrix stmatrix mov cvt add addc sub subc mul mad madc \
    fma div rem abs neg min max and or xor not lop3 shl shr shf bfe bfi bfind brev prmt popc clz set setp selp shfl vote \
    match redux activemask mma bar barrier membar fence nanosleep exit trap";

const NAMED_SPACES: [&str; 4] = ["global", "shared", "local", "const"];

impl Target<'_, '_> {
    /// Whether a call is of assembly that only accesses memory through its pointers, and takes all else as data.
    pub fn is_plain_assembly(self, call: Call) -> bool {
        let assembly = call.callee_slot().get();
        if assembly.kind() != ValueKind::InlineAsm || !self.writes_ptx() || assembly.constraints().contains(&b'*') {
            return false;
        }
        let results = assembly.constraints().iter().filter(|&&letter| letter == b'=').count();
        let is_pointer = |number: usize| match number.checked_sub(results) {
            Some(index) => call.arguments().nth(index).is_some_and(|argument| argument.ty().space().is_some()),
            None => false,
        };
        let text = String::from_utf8_lossy(assembly.assembly_text());
        !text.contains("${")
            && !text.contains("%SP")
            && text.split(';').all(|statement| is_plain(statement, is_pointer))
    }
}

/// `is_pointer` is asked about the numbers of operands.
fn is_plain(statement: &str, is_pointer: impl Fn(usize) -> bool) -> bool {
    let mut words = statement.split(|letter: char| letter.is_whitespace() || "{}".contains(letter));
    let Some(instruction) = words.find(|word| !word.is_empty() && !word.starts_with('@')) else { return true };
    let mut suffixes = instruction.split(['.', ':']);
    let is_known = suffixes.next().is_some_and(|name| PLAIN_INSTRUCTIONS.split_whitespace().any(|known| known == name));
    // An address in a named space has no tag. That of a tensor's description is generic, whatever the suffixes say.
    let (has_tensor, spaces) =
        (instruction.contains("tensor"), suffixes.filter(|suffix| NAMED_SPACES.contains(suffix)));
    let names_its_space = !has_tensor && spaces.count() >= statement.matches('[').count();
    // Every second piece was in brackets.
    let is_fine = |(position, piece): (usize, &str)| {
        let digits = |operand: &str| operand.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok();
        let mut pointers = piece.split('$').skip(1).map(|operand| digits(operand).is_none_or(&is_pointer));
        match position % 2 {
            0 => !pointers.any(|is_pointer| is_pointer),
            _ => names_its_space || (piece.trim_start().starts_with('$') && pointers.eq([true])),
        }
    };
    instruction == ".reg" || (is_known && statement.split(['[', ']']).enumerate().all(is_fine))
}
