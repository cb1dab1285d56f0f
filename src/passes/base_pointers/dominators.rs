//! Dominators in a graph of numbered vertices, by Lengauer and Tarjan's method, without recursion.

use smallvec::SmallVec;

const NONE: usize = usize::MAX;

/// Some vertices.
pub type List = SmallVec<[usize; 2]>;

/// For each vertex, the dominator that lies nearest to a source outside the graph, which may be the vertex itself.
/// The source has an edge to each vertex without predecessors.
pub fn outermost(predecessors: &[List]) -> Vec<usize> {
    let Search { vertices, numbers, parents } = search(predecessors);
    // From here on a vertex goes by its number in the search, and the source is 0.
    let count = vertices.len();
    let mut forest = Forest {
        ancestors: vec![NONE; count],
        best: (0..count).collect(),
        semi: (0..count).collect(),
        path: Vec::new(),
    };
    let (mut waiting, mut dominators) = (vec![List::new(); count], vec![0; count]);
    for vertex in (1..count).rev() {
        let parent = parents[vertex];
        let reached = predecessors[vertices[vertex]].iter().map(|&one| numbers[one]).filter(|&number| number != NONE);
        forest.semi[vertex] = reached.map(|one| forest.least_semi(one).1).fold(parent, usize::min);
        waiting[forest.semi[vertex]].push(vertex);
        forest.ancestors[vertex] = parent;
        for one in std::mem::take(&mut waiting[parent]) {
            let (holder, semi) = forest.least_semi(one);
            dominators[one] = if semi < forest.semi[one] { holder } else { parent };
        }
    }

    let mut result: Vec<usize> = (0..predecessors.len()).collect();
    for vertex in 1..count {
        if dominators[vertex] != forest.semi[vertex] {
            dominators[vertex] = dominators[dominators[vertex]];
        }
        if dominators[vertex] != 0 {
            result[vertices[vertex]] = result[vertices[dominators[vertex]]];
        }
    }
    result
}

/// A depth-first search from the source.
struct Search {
    /// By number.
    vertices: Vec<usize>,
    /// By vertex.
    numbers: Vec<usize>,
    /// The parent's number, by number.
    parents: Vec<usize>,
}

fn search(predecessors: &[List]) -> Search {
    let (mut successors, mut pending) = (vec![List::new(); predecessors.len()], Vec::new());
    for (vertex, before) in predecessors.iter().enumerate() {
        before.iter().for_each(|&one| successors[one].push(vertex));
        pending.extend(before.is_empty().then_some((vertex, 0)));
    }
    let mut search = Search { vertices: vec![NONE], numbers: vec![NONE; predecessors.len()], parents: vec![0] };
    while let Some((vertex, parent)) = pending.pop() {
        if search.numbers[vertex] == NONE {
            let number = search.vertices.len();
            search.numbers[vertex] = number;
            search.vertices.push(vertex);
            search.parents.push(parent);
            pending.extend(successors[vertex].iter().map(|&next| (next, number)));
        }
    }
    search
}

/// The part of the search tree that has been processed, with its paths compressed.
struct Forest {
    ancestors: Vec<usize>,
    best: Vec<usize>,
    semi: Vec<usize>,
    path: Vec<usize>,
}

impl Forest {
    /// The vertex with the least semi-dominator on the way up from `vertex`, and that semi-dominator.
    fn least_semi(&mut self, vertex: usize) -> (usize, usize) {
        let mut top = vertex;
        while self.ancestors[top] != NONE && self.ancestors[self.ancestors[top]] != NONE {
            self.path.push(top);
            top = self.ancestors[top];
        }
        while let Some(below) = self.path.pop() {
            let above = self.ancestors[below];
            if self.semi[self.best[above]] < self.semi[self.best[below]] {
                self.best[below] = self.best[above];
            }
            self.ancestors[below] = self.ancestors[above];
        }
        (self.best[vertex], self.semi[self.best[vertex]])
    }
}

#[cfg(test)]
mod tests {
    use super::outermost;
    use proptest::prelude::*;

    fn reached_without(predecessors: &[Vec<usize>], removed: Option<usize>) -> Vec<bool> {
        let mut reached = vec![false; predecessors.len()];
        for _ in predecessors {
            for (vertex, before) in predecessors.iter().enumerate().filter(|(vertex, _)| Some(*vertex) != removed) {
                reached[vertex] = before.is_empty() || before.iter().any(|&one| reached[one]);
            }
        }
        reached
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(2000) })]

        #[test]
        fn agrees_with_removing_each_vertex(graph in prop::collection::vec(prop::collection::vec(0..12usize, 0..4), 12)) {
            let reached = reached_without(&graph, None);
            let lists: Vec<_> = graph.iter().map(|before| before[..].into()).collect();
            let dominates = |one: usize, other: usize| reached[other] && !reached_without(&graph, Some(one))[other];
            for (vertex, top) in outermost(&lists).into_iter().enumerate().filter(|(vertex, _)| reached[*vertex]) {
                prop_assert!(dominates(top, vertex));
                prop_assert!((0..graph.len()).all(|other| other == top || !dominates(other, top)));
            }
        }
    }
}
