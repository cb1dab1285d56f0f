//! Gives each variable an offset in the blocks that hold it. LLVM packs one block; this file makes several agree.

use super::uses::Variable;
use crate::llvm::{PackedField, pack_fields};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// Looking at only this many gaps, or trying only this many offsets, keeps the time linear.
const MOST_TRIES: usize = 32;

/// AMDGPU's back end aligns each variable to its size, up to this. That often leaves the small ones for the gaps.
const MOST_ASSUMED_ALIGNMENT: u64 = 16;

/// One block.
#[derive(Clone, Default)]
pub struct Layout {
    pub size: u64,
    pub alignment: u64,
    /// By the position of the variable.
    pub offsets: BTreeMap<usize, u64>,
}

impl Layout {
    /// The tightest that we find for these variables.
    pub fn of(variables: &[Variable], members: &[usize]) -> Self {
        Self::around(&BTreeMap::new(), variables, members)
    }

    /// `agreed` has the offsets that some of the `members` must get.
    fn around(agreed: &BTreeMap<usize, u64>, variables: &[Variable], members: &[usize]) -> Self {
        let (unknown, known): (Vec<usize>, Vec<usize>) =
            members.iter().partition(|&&member| variables[member].has_unknown_size());
        let (empty, mut packed): (Vec<usize>, Vec<usize>) =
            known.iter().partition(|&&member| variables[member].size == 0);
        packed.sort_by_key(|member| agreed.get(member).copied().unwrap_or(u64::MAX));
        let alignment = known.iter().map(|&member| variables[member].alignment).max().unwrap_or(1);
        let assuming = |most: u64| {
            let field = |member: &usize| {
                let Variable { size, alignment, .. } = variables[*member];
                match agreed.get(member) {
                    Some(&offset) => PackedField::fixed(size, alignment, offset),
                    None => PackedField::free(size, alignment.max(size.min(most).next_power_of_two())),
                }
            };
            let placed = packed.iter().copied().zip(pack_fields(&packed.iter().map(field).collect::<Vec<_>>()));
            let offsets: BTreeMap<usize, u64> = placed.chain(empty.iter().map(|&member| (member, 0))).collect();
            let size = offsets.iter().map(|(&member, offset)| offset + variables[member].size).max().unwrap_or(0);
            Self { size, alignment, offsets }
        };
        let mut best = std::cmp::min_by_key(assuming(1), assuming(MOST_ASSUMED_ALIGNMENT), |layout| layout.size);
        best.start_unknown_sizes(variables, &unknown, 0);
        best
    }

    fn start_unknown_sizes(&mut self, variables: &[Variable], members: &[usize], earliest: u64) {
        if let Some(alignment) = members.iter().map(|&member| variables[member].alignment).max() {
            (self.size, self.alignment) =
                (self.size.max(earliest).next_multiple_of(alignment), self.alignment.max(alignment));
            self.offsets.extend(members.iter().map(|&member| (member, self.size)));
        }
    }
}

/// The part of one kernel's block on which it agrees with others.
#[derive(Clone, Default)]
struct Agreement {
    size: u64,
    offsets: BTreeMap<usize, u64>,
    /// The start and the end of what is free below `size`.
    gaps: BTreeMap<u64, u64>,
}

impl Agreement {
    fn first_fit(&self, Variable { size, alignment, .. }: Variable, earliest: u64) -> u64 {
        let around = self.gaps.range(..=earliest).next_back().map_or(earliest, |(&start, _)| start);
        let fitting = |(&start, &end): (&u64, &u64)| {
            Some(start.max(earliest).next_multiple_of(alignment)).filter(|offset| offset + size <= end)
        };
        let in_gap = self.gaps.range(around..).take(MOST_TRIES).find_map(fitting);
        in_gap.unwrap_or(self.size.max(earliest).next_multiple_of(alignment))
    }

    /// For an offset that `first_fit` has given.
    fn put(&mut self, member: usize, variable: Variable, offset: u64) {
        let gap =
            self.gaps.range(..=offset).next_back().filter(|_| offset < self.size).map(|(&start, &end)| (start, end));
        let (start, end) = gap.unwrap_or((self.size, 0));
        self.gaps.remove(&start);
        self.gaps
            .extend([(start, offset), (offset + variable.size, end)].into_iter().filter(|(start, end)| start < end));
        self.size = self.size.max(offset + variable.size);
        self.offsets.insert(member, offset);
    }
}

/// A layout for each list of `reached` variables.
///
/// A helper is cheapest if its variables have the same offset under every kernel, which can leave gaps. A kernel whose
/// block would grow by that gets its own tight layout, unless all `must_agree`.
pub fn for_kernels(
    variables: &[Variable],
    reached: &[Vec<usize>],
    is_in_helper: &[bool],
    must_agree: bool,
) -> Vec<Layout> {
    let mut holders = vec![Vec::new(); variables.len()];
    for (kernel, members) in reached.iter().enumerate() {
        members.iter().filter(|&&member| is_in_helper[member]).for_each(|&member| holders[member].push(kernel));
    }
    let (unknown, mut shared): (Vec<usize>, Vec<usize>) = (0..variables.len())
        .filter(|&member| holders[member].len() > 1)
        .partition(|&member| variables[member].has_unknown_size());
    shared.sort_by_key(|&member| Reverse((holders[member].len(), variables[member].alignment)));

    let mut agreements = vec![Agreement::default(); reached.len()];
    for member in shared.into_iter().filter(|&member| variables[member].size > 0) {
        let offset = fit_in_all(holders[member].iter().map(|&kernel| &agreements[kernel]), variables[member]);
        holders[member].iter().for_each(|&kernel| agreements[kernel].put(member, variables[member], offset));
    }
    let completed = |(agreed, members): (&Agreement, &Vec<usize>)| Layout::around(&agreed.offsets, variables, members);
    let mut layouts: Vec<Layout> = agreements.iter().zip(reached).map(completed).collect();
    if must_agree {
        let kernels: BTreeSet<usize> = unknown.iter().flat_map(|&member| holders[member].iter().copied()).collect();
        let alignment =
            variables.iter().filter(|variable| variable.has_unknown_size()).map(|variable| variable.alignment).max();
        let start = kernels
            .iter()
            .map(|&kernel| layouts[kernel].size)
            .max()
            .unwrap_or(0)
            .next_multiple_of(alignment.unwrap_or(1));
        for kernel in kernels {
            let own: Vec<usize> =
                reached[kernel].iter().copied().filter(|&member| variables[member].has_unknown_size()).collect();
            layouts[kernel].start_unknown_sizes(variables, &own, start);
        }
        return layouts;
    }
    let tightest = |(agreed, members): (Layout, &Vec<usize>)| {
        Some(Layout::of(variables, members)).filter(|own| own.size < agreed.size).unwrap_or(agreed)
    };
    layouts.into_iter().zip(reached).map(tightest).collect()
}

fn fit_in_all<'a>(agreements: impl Iterator<Item = &'a Agreement> + Clone, variable: Variable) -> u64 {
    let mut offset = 0;
    for _ in 0..MOST_TRIES {
        match agreements.clone().map(|agreed| agreed.first_fit(variable, offset)).max() {
            Some(later) if later > offset => offset = later,
            _ => return offset,
        }
    }
    agreements.map(|agreed| agreed.size).max().unwrap_or(0).next_multiple_of(variable.alignment)
}
