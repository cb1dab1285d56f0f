//! Remembers answers by the address of an LLVM object.

use crate::llvm::Handle;
use rustc_hash::FxHashMap;

/// A power of two. Half of them are enough for the types of a small module.
const SLOTS: usize = 128;

/// Where the search for `key` starts, among a number of `slots` that is a power of two.
#[inline(always)]
fn first_slot(key: impl Handle, slots: usize) -> usize {
    ((key.address() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - slots.ilog2())) as usize
}

/// A map for keys that are looked up millions of times. The first ones need no allocation, and little code to find.
pub struct Memo<K, V> {
    first: [(Option<K>, Option<V>); SLOTS],
    slots_taken: usize,
    later: Option<FxHashMap<K, V>>,
}

impl<K: Handle, V: Copy> Memo<K, V> {
    /// It is all zeros, so it is made in its place. The result of a function would be copied there.
    pub const EMPTY: Self = Self { first: [(None, None); SLOTS], slots_taken: 0, later: None };

    /// The value of `key` among the first ones, or else the empty slot where it belongs.
    #[inline(always)]
    fn find(&self, key: K) -> Result<Option<V>, usize> {
        let mut slot = first_slot(key, SLOTS);
        loop {
            match self.first[slot] {
                (held, value) if held == Some(key) => return Ok(value),
                (None, _) => return Err(slot),
                _ => slot = (slot + 1) % SLOTS,
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, key: K) -> Option<V> {
        match self.find(key) {
            Ok(value) => value,
            Err(_) => Self::get_later(self.later.as_ref()?, key),
        }
    }

    #[cold]
    #[inline(never)]
    fn get_later(later: &FxHashMap<K, V>, key: K) -> Option<V> {
        later.get(&key).copied()
    }

    /// A key that is there already keeps its value.
    #[inline(always)]
    pub fn insert(&mut self, key: K, value: V) {
        match self.find(key) {
            Ok(_) => {}
            Err(slot) if self.slots_taken < SLOTS / 2 => {
                self.first[slot] = (Some(key), Some(value));
                self.slots_taken += 1;
            }
            Err(_) => self.insert_later(key, value),
        }
    }

    #[cold]
    #[inline(never)]
    fn insert_later(&mut self, key: K, value: V) {
        self.later.get_or_insert_default().entry(key).or_insert(value);
    }

    /// The entries, in no particular order.
    pub fn entries(&self) -> impl Iterator<Item = (K, V)> {
        let later = self.later.iter().flatten().map(|(&key, &value)| (key, value));
        self.first.iter().filter_map(|&(key, value)| key.zip(value)).chain(later)
    }
}

/// A power of two. Half of them are enough for the metadata nodes of a small module.
const SET_SLOTS: usize = 1024;

/// A set of limited size that never allocates. In glibc, the first large allocation after a module has been built tidies
/// up all that was freed meanwhile, which takes longer than a search of a small module.
pub struct FewKeys<K> {
    slots: [Option<K>; SET_SLOTS],
    slots_taken: usize,
}

impl<K: Handle> FewKeys<K> {
    pub const EMPTY: Self = Self { slots: [None; SET_SLOTS], slots_taken: 0 };

    /// Says whether the key is new. Once the set is full, it gives `None` for every key.
    #[inline(always)]
    pub fn insert(&mut self, key: K) -> Option<bool> {
        if self.slots_taken == SET_SLOTS / 2 {
            return None;
        }
        let mut slot = first_slot(key, SET_SLOTS);
        while let Some(held) = self.slots[slot] {
            if held == key {
                return Some(false);
            }
            slot = (slot + 1) % SET_SLOTS;
        }
        self.slots[slot] = Some(key);
        self.slots_taken += 1;
        Some(true)
    }
}
