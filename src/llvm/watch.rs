//! Notices when the host erases a value that this crate still has a handle to.

use super::Value;
use std::ffi::c_void;
use std::ptr::NonNull;

// SAFETY: each function takes a watch that `las_watch_new` made and that was not freed.
unsafe extern "C" {
    safe fn las_watch_new() -> NonNull<c_void>;
    fn las_watch_add(watch: NonNull<c_void>, value: Value);
    fn las_watch_fired(watch: NonNull<c_void>) -> bool;
    fn las_watch_free(watch: NonNull<c_void>);
}

/// Watches some values. It may outlive them, and their context.
pub struct Watch(NonNull<c_void>);

impl Watch {
    pub fn new() -> Self {
        Self(las_watch_new())
    }

    pub fn add(&mut self, value: Value) {
        // SAFETY: the watch is live.
        unsafe { las_watch_add(self.0, value) }
    }

    /// Whether any of the values has been erased.
    pub fn has_lost_any(&self) -> bool {
        // SAFETY: the watch is live.
        unsafe { las_watch_fired(self.0) }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        // SAFETY: `new` made the watch, and nothing else owns it.
        unsafe { las_watch_free(self.0) }
    }
}
