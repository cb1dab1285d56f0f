//! The orders in which variables leave little room between them.

use super::uses::Variable;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// This is the best order if each size is a multiple of its alignment, or if few are not.
pub fn by_alignment(variables: &[Variable], mut members: Vec<usize>) -> Vec<usize> {
    /// All orders of this many are tried.
    const MOST_SEARCHED: usize = 10;
    let largest = members.iter().map(|&member| variables[member].alignment).max().unwrap_or(1);
    let gap_after =
        |member: usize| variables[member].size.next_multiple_of(variables[member].alignment) - variables[member].size;
    // Those that keep the largest alignment cost nothing at the front. Of the others, a large gap is best left for last.
    let is_odd = |member: usize| !variables[member].size.is_multiple_of(largest);
    members.sort_by_key(|&member| (is_odd(member), Reverse(variables[member].alignment), gap_after(member)));
    let first_odd = members.partition_point(|&member| !is_odd(member));
    let odd = members[first_odd..].to_vec();
    if odd.len() > MOST_SEARCHED || odd.iter().all(|&member| gap_after(member) == 0) {
        return members;
    }

    // For each subset, as a mask: where it ends at best, and which of it then comes last.
    let mut best = vec![(0u64, 0); 1 << odd.len()];
    for subset in 1..best.len() {
        let with_last = |last: usize| {
            let Variable { size, alignment, .. } = variables[odd[last]];
            (best[subset ^ (1 << last)].0.next_multiple_of(alignment) + size, last)
        };
        best[subset] =
            (0..odd.len()).filter(|last| subset >> last & 1 == 1).map(with_last).min().expect("it is not empty");
    }
    let mut subset = best.len() - 1;
    for place in members[first_odd..].iter_mut().rev() {
        *place = odd[best[subset].1];
        subset ^= 1 << best[subset].1;
    }
    members
}

/// Always takes the variable that needs the least padding next, and of those the most aligned and largest.
///
/// Each counts as aligned to its size, up to `assumed` bytes, which keeps small ones for the gaps that large ones leave.
pub fn by_padding(variables: &[Variable], members: &[usize], assumed: u64) -> Vec<usize> {
    let mut queues = BTreeMap::<u64, Vec<usize>>::new();
    for &member in members {
        let Variable { size, alignment, .. } = variables[member];
        queues.entry(alignment.max(size.next_power_of_two().min(assumed))).or_default().push(member);
    }
    queues.values_mut().for_each(|queue| queue.sort_by_key(|&member| variables[member].size));
    let (mut order, mut end) = (Vec::new(), 0u64);
    loop {
        let waiting = queues.iter_mut().filter(|(_, queue)| !queue.is_empty());
        let next = waiting.min_by_key(|&(&alignment, _)| (end.next_multiple_of(alignment), Reverse(alignment)));
        let Some((&alignment, queue)) = next else { return order };
        order.extend(queue.pop());
        end = end.next_multiple_of(alignment) + variables[order[order.len() - 1]].size;
    }
}
