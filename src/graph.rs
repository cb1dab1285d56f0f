//! Walks over graphs of types, constants, metadata or instructions. None recurses, so depth costs no stack.

use crate::llvm::Handle;
use rustc_hash::{FxHashMap, FxHashSet};

/// A node may also be a position in a list.
impl Handle for usize {
    fn address(self) -> usize {
        self
    }
}

/// Tells which nodes of a graph reach a marked one. Each node is inspected once, and cycles are allowed.
pub struct Reach<N: Copy> {
    answers: FxHashMap<N, bool>,
    // The rest are buffers that `explore` reuses.
    pending: Vec<N>,
    children: Vec<N>,
    marked: Vec<N>,
    /// Each child with its parent.
    edges: Vec<(N, N)>,
}

impl<N: Handle> Default for Reach<N> {
    fn default() -> Self {
        let (answers, pending, children, marked, edges) = Default::default();
        Self { answers, pending, children, marked, edges }
    }
}

impl<N: Handle> Reach<N> {
    /// `inspect` lists a node's children and says whether the node is marked.
    #[inline]
    pub fn from(&mut self, root: N, mut inspect: impl FnMut(N, &mut Vec<N>) -> bool) -> bool {
        self.known(root).unwrap_or_else(|| self.explore(root, &mut inspect))
    }

    #[cold]
    fn explore(&mut self, root: N, inspect: &mut dyn FnMut(N, &mut Vec<N>) -> bool) -> bool {
        let Self { answers, pending, children, marked, edges } = self;
        pending.push(root);
        edges.clear();
        answers.insert(root, false);
        while let Some(node) = pending.pop() {
            if inspect(node, children) {
                marked.push(node);
            }
            for child in children.drain(..) {
                match answers.get(&child) {
                    Some(true) => marked.push(node),
                    Some(false) => edges.push((child, node)),
                    None => {
                        answers.insert(child, false);
                        pending.push(child);
                        edges.push((child, node));
                    }
                }
            }
        }

        if !marked.is_empty() {
            edges.sort_unstable_by_key(|(child, _)| child.address());
        }
        while let Some(node) = marked.pop() {
            if answers.get(&node) == Some(&false) {
                answers.insert(node, true);
                let first = edges.partition_point(|(child, _)| child.address() < node.address());
                marked.extend(edges[first..].iter().take_while(|(child, _)| *child == node).map(|(_, parent)| parent));
            }
        }
        answers[&root]
    }

    pub fn known(&self, node: N) -> Option<bool> {
        self.answers.get(&node).copied()
    }

    /// Every node inspected so far, with its answer, in no particular order.
    pub fn answers(&self) -> impl Iterator<Item = (N, bool)> {
        self.answers.iter().map(|(&node, &answer)| (node, answer))
    }
}

/// The nodes that `roots` reach, each once and, except in a cycle, after its children.
pub fn post_order<N: Handle, Children: IntoIterator<Item = N>>(
    roots: impl IntoIterator<Item = N>,
    mut children: impl FnMut(N) -> Children,
) -> Vec<N> {
    let (mut order, mut seen, mut path) = (Vec::new(), FxHashSet::default(), Vec::new());
    for root in roots {
        if seen.insert(root) {
            path.push((root, children(root).into_iter()));
        }
        while let Some((node, rest)) = path.last_mut() {
            match rest.next() {
                Some(child) if seen.insert(child) => path.push((child, children(child).into_iter())),
                Some(_) => {}
                None => {
                    order.push(*node);
                    path.pop();
                }
            }
        }
    }
    order
}
