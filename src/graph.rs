//! Walks over graphs of types, constants, metadata or instructions. None recurses, so depth costs no stack.

use crate::llvm::Handle;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::Cell;

/// A small direct-mapped cache. It may forget any entry.
pub struct Recent<K, V>(Box<[Cell<Option<(K, V)>>; SLOTS]>);

const SLOTS: usize = 512;

impl<K: Handle, V: Copy> Default for Recent<K, V> {
    fn default() -> Self {
        Self(Box::new([const { Cell::new(None) }; SLOTS]))
    }
}

impl<K: Handle, V: Copy> Recent<K, V> {
    fn slot(&self, key: K) -> &Cell<Option<(K, V)>> {
        let mixed = (key.address() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        &self.0[(mixed >> (u64::BITS - SLOTS.ilog2())) as usize]
    }

    pub fn get(&self, key: K) -> Option<V> {
        self.slot(key).get().filter(|&(held, _)| held == key).map(|(_, value)| value)
    }

    pub fn insert(&self, key: K, value: V) {
        self.slot(key).set(Some((key, value)));
    }

    /// Notes `key`, and says whether it was there already.
    pub fn repeats(&self, key: K, value: V) -> bool {
        self.slot(key).replace(Some((key, value))).is_some_and(|(held, _)| held == key)
    }
}

/// A map for keys that are looked up millions of times.
pub struct Memo<K, V> {
    recent: Recent<K, V>,
    all: FxHashMap<K, V>,
}

impl<K: Handle, V: Copy> Default for Memo<K, V> {
    fn default() -> Self {
        Self { recent: Recent::default(), all: FxHashMap::default() }
    }
}

impl<K: Handle, V: Copy> Memo<K, V> {
    #[inline]
    pub fn get(&self, key: K) -> Option<V> {
        self.recent.get(key).or_else(|| self.look_up(key))
    }

    #[inline(never)]
    fn look_up(&self, key: K) -> Option<V> {
        let value = *self.all.get(&key)?;
        self.recent.insert(key, value);
        Some(value)
    }

    pub fn insert(&mut self, key: K, value: V) {
        self.recent.insert(key, value);
        self.all.insert(key, value);
    }

    /// The entries, in no particular order.
    pub fn entries(&self) -> impl Iterator<Item = (K, V)> {
        self.all.iter().map(|(&key, &value)| (key, value))
    }
}

/// Tells which nodes of a graph reach a marked one. Each node is inspected once, and cycles are allowed.
pub struct Reach<N>(Memo<N, bool>);

impl<N: Handle> Default for Reach<N> {
    fn default() -> Self {
        Self(Memo::default())
    }
}

impl<N: Handle> Reach<N> {
    /// `inspect` lists a node's children and says whether the node is marked.
    #[inline]
    pub fn from(&mut self, root: N, inspect: impl FnMut(N, &mut Vec<N>) -> bool) -> bool {
        self.0.get(root).unwrap_or_else(|| self.explore(root, inspect))
    }

    #[cold]
    fn explore(&mut self, root: N, mut inspect: impl FnMut(N, &mut Vec<N>) -> bool) -> bool {
        let (mut pending, mut children, mut marked) = (vec![root], Vec::new(), Vec::new());
        let mut edges = Vec::new();
        self.0.insert(root, false);
        while let Some(node) = pending.pop() {
            if inspect(node, &mut children) {
                marked.push(node);
            }
            for child in children.drain(..) {
                match self.0.get(child) {
                    Some(true) => marked.push(node),
                    Some(false) => edges.push((child, node)),
                    None => {
                        self.0.insert(child, false);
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
            if self.0.get(node) == Some(false) {
                self.0.insert(node, true);
                let first = edges.partition_point(|(child, _)| child.address() < node.address());
                marked.extend(edges[first..].iter().take_while(|(child, _)| *child == node).map(|(_, parent)| parent));
            }
        }
        self.0.get(root) == Some(true)
    }

    pub fn known(&self, node: N) -> Option<bool> {
        self.0.get(node)
    }

    /// Every node inspected so far, with its answer, in no particular order.
    pub fn answers(&self) -> impl Iterator<Item = (N, bool)> {
        self.0.entries()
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
