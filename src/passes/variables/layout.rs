//! Gives each variable an offset in the blocks that hold it.

use super::order;
use super::uses::Variable;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// Looking at only this many gaps, or trying only this many offsets, keeps the time linear.
const MOST_TRIES: usize = 32;

/// One block.
#[derive(Clone, Default)]
pub struct Layout {
    pub size: u64,
    pub alignment: u64,
    /// By the position of the variable.
    pub offsets: BTreeMap<usize, u64>,
    /// The start and the end of what is free below `size`.
    gaps: BTreeMap<u64, u64>,
}

impl Layout {
    /// The tightest that we find for these variables.
    pub fn of(variables: &[Variable], members: &[usize]) -> Self {
        Self::default().completed(variables, members)
    }

    /// Adds those of `members` that it lacks.
    fn completed(self, variables: &[Variable], members: &[usize]) -> Self {
        let lacking = members.iter().filter(|member| !self.offsets.contains_key(member));
        let (unknown, fixed): (Vec<usize>, Vec<usize>) =
            lacking.partition(|&&member| variables[member].has_unknown_size());
        let in_order = |order: Vec<usize>| {
            let mut layout = self.clone();
            order
                .into_iter()
                .for_each(|member| layout.put(member, variables[member], layout.first_fit(variables[member], 0)));
            layout
        };
        let mut best = in_order(order::by_alignment(variables, fixed.clone()));
        for assumed in [1, 16] {
            if !best.gaps.is_empty() {
                best = std::cmp::min_by_key(best, in_order(order::by_padding(variables, &fixed, assumed)), |layout| {
                    layout.size
                });
            }
        }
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
        (self.size, self.alignment) = (self.size.max(offset + variable.size), self.alignment.max(variable.alignment));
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

    let mut layouts = vec![Layout::default(); reached.len()];
    for member in shared {
        let offset = fit_in_all(holders[member].iter().map(|&kernel| &layouts[kernel]), variables[member]);
        holders[member].iter().for_each(|&kernel| layouts[kernel].put(member, variables[member], offset));
    }
    let mut layouts: Vec<Layout> =
        layouts.into_iter().zip(reached).map(|(layout, members)| layout.completed(variables, members)).collect();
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

fn fit_in_all<'a>(layouts: impl Iterator<Item = &'a Layout> + Clone, variable: Variable) -> u64 {
    let mut offset = 0;
    for _ in 0..MOST_TRIES {
        match layouts.clone().map(|layout| layout.first_fit(variable, offset)).max() {
            Some(later) if later > offset => offset = later,
            _ => return offset,
        }
    }
    layouts.map(|layout| layout.size).max().unwrap_or(0).next_multiple_of(variable.alignment)
}
