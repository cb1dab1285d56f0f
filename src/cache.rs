//! Remembers answers by the address of an LLVM object. The first `INLINE` slots need no allocation.

use crate::llvm::Handle;
use smallvec::{SmallVec, smallvec};

/// The first slot to try for `key`, among a power of two.
#[inline]
fn home(key: impl Handle, slots: usize) -> usize {
    ((key.address() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 36) as usize & (slots - 1)
}

/// A map for keys that are looked up millions of times. `INLINE` is a power of two.
#[derive(Clone)]
pub struct Memo<K: Copy, V: Copy, const INLINE: usize = 64> {
    slots: SmallVec<[Option<(K, V)>; INLINE]>,
    count: usize,
}

impl<K: Handle, V: Copy, const INLINE: usize> Default for Memo<K, V, INLINE> {
    #[inline]
    fn default() -> Self {
        Self { slots: SmallVec::from_buf([None; INLINE]), count: 0 }
    }
}

impl<K: Handle, V: Copy, const INLINE: usize> Memo<K, V, INLINE> {
    /// The slot that holds `key`, or else the empty one where it belongs.
    #[inline]
    fn find(&self, key: K) -> (usize, Option<V>) {
        let slots = &self.slots[..];
        let mut index = home(key, slots.len());
        loop {
            match slots[index] {
                Some((held, value)) if held == key => return (index, Some(value)),
                Some(_) => index = (index + 1) & (slots.len() - 1),
                None => return (index, None),
            }
        }
    }

    #[inline]
    pub fn get(&self, key: K) -> Option<V> {
        self.find(key).1
    }

    /// Says whether the key is new.
    #[inline]
    pub fn insert(&mut self, key: K, value: V) -> bool {
        let (index, old) = self.find(key);
        self.slots[index] = Some((key, value));
        self.count += usize::from(old.is_none());
        if self.count * 2 > self.slots.len() {
            self.grow();
        }
        old.is_none()
    }

    #[cold]
    fn grow(&mut self) {
        // Larger steps while that is cheap in memory.
        let size = self.slots.len() * if self.slots.len() < 1 << 14 { 4 } else { 2 };
        for &(key, value) in std::mem::replace(&mut self.slots, smallvec![None; size]).iter().flatten() {
            let (index, _) = self.find(key);
            self.slots[index] = Some((key, value));
        }
    }

    /// The entries, in no particular order.
    pub fn entries(&self) -> impl Iterator<Item = (K, V)> {
        self.slots.iter().flatten().copied()
    }
}

/// A set that forgets a key when another takes its slot.
pub struct Recent<K: Copy, const SLOTS: usize>([Option<K>; SLOTS]);

impl<K: Handle, const SLOTS: usize> Default for Recent<K, SLOTS> {
    #[inline]
    fn default() -> Self {
        Self([None; SLOTS])
    }
}

impl<K: Handle, const SLOTS: usize> Recent<K, SLOTS> {
    /// Notes `key`, and says whether it was there already.
    #[inline]
    pub fn repeats(&mut self, key: K) -> bool {
        self.0[home(key, SLOTS)].replace(key) == Some(key)
    }
}
