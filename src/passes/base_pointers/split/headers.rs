//! Tells where the arrays of Julia 1.10 keep their data. `push!` and `resize!` may give one other data.

use super::super::dominators::{List, outermost};
use super::super::web::Web;
use crate::analysis::underlying_object;
use crate::llvm::{Block, Function, Instruction, Metadata, Opcode, Value};
use rustc_hash::FxHashMap;

/// Julia's `!tbaa` types of memory that holds no array's pointer to its data, without their prefix.
const OTHER_MEMORY: &str = "arraybuf ptrarraybuf arraylen arraysize arrayflags arrayoffset arrayselbyte binding data \
                            gcframe immut mutab stack tag unionselbyte value";

/// Of two points in a function, the first of which dominates the second: they have the same state only if no array gets
/// other data between them.
pub struct States<'c> {
    /// By vertex, for instructions.
    pub at_vertex: Vec<usize>,
    pub at_end: FxHashMap<Block<'c>, usize>,
}

impl<'c> States<'c> {
    pub fn new(function: Function<'c>, web: &Web<'c>) -> Self {
        let tbaa = function.ty().context().metadata_kind("tbaa");
        // A state begins with each block and with each write. That of a block is then merged from those ahead of it.
        let numbers: FxHashMap<Block, usize> = function.blocks().zip(0..).collect();
        let mut earlier = vec![List::new(); numbers.len()];
        let (mut at_vertex, mut at_end) = (vec![0; web.vertices.len()], FxHashMap::default());
        for (block, mut state) in function.blocks().zip(0..) {
            for instruction in block.instructions() {
                if let Some(id) = web.id_of(instruction.value()) {
                    at_vertex[id] = state;
                }
                if instruction.may_write_memory() && !writes_elsewhere(instruction, web, tbaa) {
                    state = earlier.len();
                    earlier.push(List::new());
                }
            }
            at_end.insert(block, state);
            block.successors().for_each(|next| earlier[numbers[&next]].push(state));
        }
        let merged = outermost(&earlier);
        at_vertex.iter_mut().chain(at_end.values_mut()).for_each(|state| *state = merged[*state]);
        Self { at_vertex, at_end }
    }
}

fn writes_elsewhere(instruction: Instruction, web: &Web, tbaa: u32) -> bool {
    let address: Value = match (instruction.opcode(), instruction.intrinsic_name()) {
        (Opcode::Store, _) => instruction.operand(1),
        (_, "llvm.memcpy" | "llvm.memmove" | "llvm.memset") => instruction.operand(0),
        (_, name) => return name.starts_with("llvm.lifetime."),
    };
    let is_other_type = |tag: Metadata| {
        let name = tag.operands().nth(1).filter(|ty| ty.kind().is_node()).and_then(|ty| ty.operands().next());
        let name = name.and_then(|name| name.text().strip_prefix(b"jtbaa_"));
        name.is_some_and(|name| OTHER_MEMORY.split(' ').any(|other| other.as_bytes() == name))
    };
    web.options.is_array_data(address.ty())
        || underlying_object(address).operation() == Some(Opcode::Alloca)
        || instruction.attachments().iter().any(|attachment| attachment.kind == tbaa && is_other_type(attachment.node))
}
