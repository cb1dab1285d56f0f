//! Remembers answers by the address of an LLVM object. The first `INLINE` slots need no allocation.

use crate::llvm::Handle;
use smallvec::{SmallVec, smallvec};

/// A map for keys that are looked up millions of times. `INLINE` is a power of two.
pub struct Memo<K: Copy, V: Copy, const INLINE: usize = 64> {
    /// Empty until the first insertion, so that a map costs nothing to make or to move.
    slots: SmallVec<[Option<(K, V)>; INLINE]>,
    count: usize,
}

impl<K: Handle, V: Copy, const INLINE: usize> Default for Memo<K, V, INLINE> {
    #[inline(always)]
    fn default() -> Self {
        Self { slots: SmallVec::new(), count: 0 }
    }
}

impl<K: Handle, V: Copy, const INLINE: usize> Memo<K, V, INLINE> {
    /// The value of `key`, or else the empty slot where it belongs.
    #[inline]
    fn find(&self, key: K) -> Result<V, usize> {
        let slots = &self.slots[..];
        let mut index = ((key.address() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 36) as usize;
        loop {
            index &= slots.len().wrapping_sub(1);
            match slots.get(index) {
                Some(&Some((held, value))) if held == key => return Ok(value),
                Some(Some(_)) => index += 1,
                _ => return Err(index),
            }
        }
    }

    #[inline]
    pub fn get(&self, key: K) -> Option<V> {
        self.find(key).ok()
    }

    /// Gives the value that `key` has already, and otherwise gives it `value`.
    #[inline]
    pub fn get_or_insert(&mut self, key: K, value: V) -> Option<V> {
        match self.find(key) {
            Ok(known) => return Some(known),
            Err(index) if self.count * 2 < self.slots.len() => self.slots[index] = Some((key, value)),
            Err(_) => self.grow_for(key, value),
        }
        self.count += 1;
        None
    }

    /// For a key that is not there yet.
    #[inline(never)]
    pub fn insert(&mut self, key: K, value: V) {
        let known = self.get_or_insert(key, value);
        debug_assert!(known.is_none());
    }

    #[inline(never)]
    fn grow_for(&mut self, key: K, value: V) {
        if self.slots.is_empty() {
            self.slots = SmallVec::from_buf([None; INLINE]);
        } else {
            self.rehash();
        }
        self.place(key, value);
    }

    #[cold]
    fn rehash(&mut self) {
        // Larger steps while that is cheap in memory.
        let size = self.slots.len() * if self.slots.len() < 1 << 13 { 4 } else { 2 };
        for &(key, value) in std::mem::replace(&mut self.slots, smallvec![None; size]).iter().flatten() {
            self.place(key, value);
        }
    }

    fn place(&mut self, key: K, value: V) {
        if let Err(index) = self.find(key) {
            self.slots[index] = Some((key, value));
        }
    }

    /// Keeps the slots, unless that would cost more than filling them did.
    pub fn clear(&mut self) {
        if self.slots.len() > 16 * self.count.max(INLINE) {
            self.slots = SmallVec::new();
        }
        self.slots.fill(None);
        self.count = 0;
    }

    /// The entries, in no particular order.
    pub fn entries(&self) -> impl Iterator<Item = (K, V)> {
        self.slots.iter().flatten().copied()
    }
}

impl<K: Handle, const INLINE: usize> Memo<K, (), INLINE> {
    /// Notes `key`, and says whether it is new.
    #[inline]
    pub fn add(&mut self, key: K) -> bool {
        self.get_or_insert(key, ()).is_none()
    }
}
