//! Remembers answers by the address of an LLVM object.

use crate::llvm::Handle;
use rustc_hash::FxHashMap;
use std::cell::Cell;

/// A cache starts small, because most modules are, and clearing it would cost more than reading them.
const FIRST_SLOTS: usize = 32;
const MOST_SLOTS: usize = 2048;

type Slot<K, V> = Cell<Option<(K, V)>>;

/// A direct-mapped cache. It may forget any entry.
#[derive(Clone)]
pub struct Recent<K: Copy, V: Copy> {
    slots: Box<[Slot<K, V>]>,
    /// How many insertions are left until it grows.
    room: usize,
}

impl<K: Handle, V: Copy> Default for Recent<K, V> {
    fn default() -> Self {
        Self::with_slots(FIRST_SLOTS)
    }
}

impl<K: Handle, V: Copy> Recent<K, V> {
    pub fn full_size() -> Self {
        Self::with_slots(MOST_SLOTS)
    }

    #[cold]
    fn with_slots(count: usize) -> Self {
        Self { slots: vec![Cell::new(None); count].into(), room: if count < MOST_SLOTS { count } else { usize::MAX } }
    }

    #[inline]
    fn slot(&self, key: K) -> &Slot<K, V> {
        let mixed = (key.address() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40;
        &self.slots[mixed as usize & (self.slots.len() - 1)]
    }

    #[inline]
    pub fn get(&self, key: K) -> Option<V> {
        self.slot(key).get().filter(|&(held, _)| held == key).map(|(_, value)| value)
    }

    /// Like `insert`, but the cache does not grow.
    pub fn refill(&self, key: K, value: V) {
        self.slot(key).set(Some((key, value)));
    }

    #[inline]
    pub fn insert(&mut self, key: K, value: V) {
        self.room -= 1;
        if self.room == 0 {
            *self = Self::with_slots(self.slots.len() * 8);
        }
        self.refill(key, value);
    }

    /// Notes `key`, and says whether it was there already.
    #[inline]
    pub fn repeats(&mut self, key: K, value: V) -> bool {
        let repeats = self.get(key).is_some();
        if !repeats {
            self.insert(key, value);
        }
        repeats
    }
}

/// A map for keys that are looked up millions of times.
#[derive(Clone)]
pub struct Memo<K: Copy, V: Copy> {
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
        self.recent.refill(key, value);
        Some(value)
    }

    pub fn insert(&mut self, key: K, value: V) {
        if self.all.is_empty() {
            self.all.reserve(FIRST_SLOTS);
        }
        self.recent.insert(key, value);
        self.all.insert(key, value);
    }

    /// The entries, in no particular order.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (K, V)> {
        self.all.iter().map(|(&key, &value)| (key, value))
    }
}
