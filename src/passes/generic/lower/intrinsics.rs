//! What an intrinsic is known to do with a generic pointer. That an overload exists says nothing: NVPTX's scoped atomics
//! take a pointer in any space, and use it as a generic one.

/// These only move or look at the bits of their operands, so an integer will do.
const TAKE_DATA: [&str; 31] = [
    "is.constant",
    "fake.use",
    "vector.insert",
    "vector.extract",
    "vector.reverse",
    "vector.splice",
    "vector.interleave",
    "vector.deinterleave",
    "experimental.vector.reverse",
    "experimental.vector.splice",
    "experimental.vector.interleave",
    "experimental.vector.deinterleave",
    "experimental.vector.compress",
    "experimental.vector.extract.last.active",
    "experimental.vp.reverse",
    "experimental.vp.splice",
    "vp.select",
    "vp.merge",
    "amdgcn.readfirstlane",
    "amdgcn.readlane",
    "amdgcn.writelane",
    "amdgcn.permlane",
    "amdgcn.update.dpp",
    "amdgcn.mov.dpp8",
    "amdgcn.set.inactive",
    "amdgcn.wave.shuffle",
    "amdgcn.wqm",
    "amdgcn.wwm",
    "amdgcn.softwqm",
    "amdgcn.strict.",
    "spv.wave.readlane",
];

/// These mean the same for a pointer in any space, as do those that `address_operands` knows.
const TAKE_ANY_SPACE: [&str; 5] =
    ["objectsize", "annotation", "var.annotation", "ptr.annotation", "matrix.column.major."];

pub fn takes_data(name: &str) -> bool {
    TAKE_DATA.iter().any(|start| name.starts_with(start))
}

pub fn takes_any_space(name: &str) -> bool {
    TAKE_ANY_SPACE.iter().any(|start| name.starts_with(start))
}
