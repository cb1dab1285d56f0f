//! The blocks of a report, as C reads them.

use super::strings::c_string;
use crate::Block;
use std::ffi::{CString, c_char, c_uint};

/// A packed variable, or a kernel that needs a block.
#[repr(C)]
pub struct LLVMAddrspacesBlockEntry {
    /// Its name, without the `@`.
    pub Name: *const c_char,
    /// A variable's offset in bytes, or the position of a kernel's parameter, which is -1 with a hook.
    pub Position: i64,
}

/// Memory that the host provides for packed variables: once for each work group if it is local, and otherwise once.
#[repr(C)]
pub struct LLVMAddrspacesBlock {
    /// The address space that its variables had when they were packed.
    pub Space: c_uint,
    /// In bytes. Variables of unknown size start here, so add what they need.
    pub Size: u64,
    /// In bytes.
    pub Alignment: u64,
    /// What it holds.
    pub Variables: *const LLVMAddrspacesBlockEntry,
    /// The length of `Variables`.
    pub NumVariables: usize,
    /// The kernels that need it.
    pub Kernels: *const LLVMAddrspacesBlockEntry,
    /// The length of `Kernels`.
    pub NumKernels: usize,
    /// The one among them that must run first, with one work item, to write the initial values. It may be null.
    pub Initializer: *const c_char,
}

/// Owns what the blocks point to.
#[derive(Default)]
pub(super) struct Blocks {
    pub blocks: Vec<LLVMAddrspacesBlock>,
    entries: Vec<Vec<LLVMAddrspacesBlockEntry>>,
    names: Vec<CString>,
}

impl Blocks {
    pub fn new(blocks: &[Block]) -> Self {
        let mut owner = Self::default();
        for block in blocks {
            let variables = block.variables.iter().map(|(name, offset)| (name, *offset as i64));
            let kernels =
                block.kernels.iter().map(|(name, parameter)| (name, parameter.map_or(-1, |position| position as i64)));
            let in_c = LLVMAddrspacesBlock {
                Space: block.space,
                Size: block.size,
                Alignment: block.alignment,
                Variables: owner.keep_entries(variables),
                NumVariables: block.variables.len(),
                Kernels: owner.keep_entries(kernels),
                NumKernels: block.kernels.len(),
                Initializer: block.initializer.as_ref().map_or(std::ptr::null(), |name| owner.keep_name(name)),
            };
            owner.blocks.push(in_c);
        }
        owner
    }

    fn keep_name(&mut self, name: &str) -> *const c_char {
        self.names.push(c_string(name));
        self.names[self.names.len() - 1].as_ptr()
    }

    fn keep_entries<'a>(
        &mut self,
        entries: impl Iterator<Item = (&'a String, i64)>,
    ) -> *const LLVMAddrspacesBlockEntry {
        let entries =
            entries.map(|(name, Position)| LLVMAddrspacesBlockEntry { Name: self.keep_name(name), Position }).collect();
        self.entries.push(entries);
        self.entries[self.entries.len() - 1].as_ptr()
    }
}
