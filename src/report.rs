//! What a pass or a pipeline did.

use crate::launch::{Kernel, Parameter, ParameterSource};
use rustc_hash::{FxHashMap, FxHashSet};
use std::fmt;

/// What a pass or a pipeline did to a module.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Whether the module changed.
    pub changed: bool,
    /// Each address space that was in use and moved, with its new number.
    pub mapped_spaces: Vec<(u32, u32)>,
    /// How many `addrspacecast` instructions went away.
    pub casts_removed: usize,
    /// How many copies of functions narrowing made.
    pub functions_copied: usize,
    /// The pointers that narrowing left generic. Those that are merely derived from them are not listed.
    pub generic_pointers: Vec<GenericPointer>,
    /// Each filter that matched nothing, with its pass, such as `move-params<index=9>`. Filters that match only one by one
    /// are listed together.
    pub unmatched_filters: Vec<String>,
    /// The memory that the host has to provide in place of packed variables.
    pub blocks: Vec<Block>,
    /// How to launch each kernel. A pipeline lists them, and so do `retarget`, `pack-variables` and `unpack-params`.
    pub kernels: Vec<Kernel>,
    /// The phis and selects of derived pointers that `split-derived-pointers` left.
    pub derived_merges: Vec<DerivedMerge>,
}

/// Memory that holds packed variables. One in local memory exists once for each work group, and any other once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Block {
    /// The address space that its variables had when they were packed.
    pub space: u32,
    /// What that space was for: `"local"`, `"global"` or `"constant"`, if it was one of those.
    pub role: Option<&'static str>,
    /// In bytes. Variables of unknown size start here, so add what they need.
    pub size: u64,
    /// In bytes.
    pub alignment: u64,
    /// The name of each variable, with its offset in bytes.
    pub variables: Vec<(String, u64)>,
    /// The name of each kernel that needs it, with the position of the parameter. With a hook there is no parameter.
    pub kernels: Vec<(String, Option<usize>)>,
    /// The one among these that must run first, with one work item, to write the initial values.
    pub initializer: Option<String>,
}

/// A pointer that stays generic. It prints as one sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GenericPointer {
    /// Its function as the IR spells it, such as `@main`.
    pub function: String,
    /// The value as the IR spelled it before the pass, such as `%7`.
    pub value: String,
    /// Why, such as "may point into space 1 or space 3".
    pub reason: String,
    /// `FILE:LINE`, if there is debug info.
    pub location: Option<String>,
}

/// A phi or a select that still merges derived pointers. It is described in the same way.
pub type DerivedMerge = GenericPointer;

impl fmt::Display for GenericPointer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.location.iter().try_for_each(|location| write!(out, "{location}: "))?;
        write!(out, "{} in {} {}", self.value, self.function, self.reason)
    }
}

impl Report {
    pub(crate) fn of_change(changed: bool) -> Self {
        Self { changed, ..Self::default() }
    }

    pub(crate) fn add(&mut self, later: Self) {
        self.changed |= later.changed;
        self.mapped_spaces.extend(later.mapped_spaces);
        self.casts_removed += later.casts_removed;
        self.functions_copied += later.functions_copied;
        self.generic_pointers.extend(later.generic_pointers);
        self.derived_merges.extend(later.derived_merges);
        self.unmatched_filters.extend(later.unmatched_filters);
        if !later.kernels.is_empty() {
            self.add_kernels(later.kernels, &later.blocks);
        }
        self.blocks.extend(later.blocks);
    }

    /// A later pass describes its kernels by what it was given, and counts its own blocks.
    #[cold]
    fn add_kernels(&mut self, later: Vec<Kernel>, later_blocks: &[Block]) {
        let first_block = self.blocks.len();
        let positions: FxHashMap<String, usize> =
            self.kernels.iter().map(|kernel| kernel.name.clone()).zip(0..).collect();
        let mut holders = FxHashMap::<(&str, &str), usize>::default();
        let arrays = self.kernels.iter().flat_map(|kernel| &kernel.parameters).flat_map(|each| &each.local_offset);
        let arrays: FxHashSet<String> = arrays.map(|offset| offset.array.clone()).collect();
        for (position, block) in (first_block..).zip(later_blocks) {
            for (array, _) in block.variables.iter().filter(|(name, _)| arrays.contains(name)) {
                holders.extend(block.kernels.iter().map(|(kernel, _)| ((&**kernel, &**array), position)));
            }
        }
        for mut kernel in later {
            let earlier = positions.get(&kernel.name).map(|&position| &self.kernels[position]);
            for Parameter { source, local_offset } in &mut kernel.parameters {
                match source {
                    ParameterSource::Block(position) => *position += first_block,
                    &mut ParameterSource::Original(index) => {
                        let Some(old) = earlier.and_then(|earlier| earlier.parameters.get(index)) else { continue };
                        *source = old.source;
                        if let Some(mut offset) = old.local_offset.clone() {
                            let holder = holders.get(&(&*kernel.name, &*offset.array)).copied();
                            offset.after_block = offset.after_block.or(holder);
                            *local_offset = Some(offset);
                        }
                    }
                }
            }
            match positions.get(&kernel.name) {
                Some(&position) => self.kernels[position] = kernel,
                None => self.kernels.push(kernel),
            }
        }
    }
}
