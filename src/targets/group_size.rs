//! The size that a kernel requires of its work groups.

use super::{subject_of, value_after};
use crate::llvm::{Function, Module, NamedMetadata};
use rustc_hash::FxHashMap;

/// Where a target's back end looks for it.
#[derive(Clone, Copy)]
pub enum GroupSizeForm {
    OfOpencl,
    /// It also wants the number of work items.
    Flat,
    OfPtx,
}

pub struct GroupSizes<'c> {
    annotated: FxHashMap<Function<'c>, [u32; 3]>,
}

impl<'c> GroupSizes<'c> {
    /// A kind of metadata, an attribute, and the keys in `!nvvm.annotations`.
    pub const OF_OPENCL: &'static str = "reqd_work_group_size";
    pub const OF_PTX: &'static str = "nvvm.reqntid";
    pub const ANNOTATIONS: [&'static str; 3] = ["reqntidx", "reqntidy", "reqntidz"];

    pub fn of(module: &Module<'c>) -> Self {
        let mut annotated = FxHashMap::default();
        for node in module.metadata_named("nvvm.annotations").map_or(Vec::new(), NamedMetadata::nodes) {
            for (axis, key) in Self::ANNOTATIONS.into_iter().enumerate() {
                let edge = value_after(node, key.as_bytes()).and_then(|(_, edge)| edge.as_integer()?.try_into().ok());
                if let Some((kernel, edge)) = subject_of(node).zip(edge) {
                    annotated.entry(kernel).or_insert([1; 3])[axis] = edge;
                }
            }
        }
        Self { annotated }
    }

    pub fn required_by(&self, kernel: Function<'c>) -> Option<[u32; 3]> {
        let filled = |edges: Vec<u32>| std::array::from_fn(|axis| edges.get(axis).copied().unwrap_or(1));
        let of_opencl = || -> Option<Vec<u32>> {
            let kind = kernel.ty().context().metadata_kind(Self::OF_OPENCL);
            let node = kernel.attachments().into_iter().find(|attachment| attachment.kind == kind)?.node;
            node.operands().map(|edge| edge.as_integer()?.try_into().ok()).collect()
        };
        let of_ptx = || {
            let text = String::from_utf8(kernel.string_attribute(Self::OF_PTX)?).ok()?;
            text.split(',').map(|edge| edge.trim().parse().ok()).collect()
        };
        of_opencl().or_else(of_ptx).map(filled).or_else(|| self.annotated.get(&kernel).copied())
    }
}
