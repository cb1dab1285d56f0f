//! LLVM's patterns for names.

use super::ffi::{Sink, Slice, collect_text};
use std::ffi::c_void;
use std::ptr::NonNull;

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    fn las_glob_new(text: Slice<u8>, problem: &mut Sink<u8>) -> Option<NonNull<c_void>>;
    fn las_glob_matches(glob: NonNull<c_void>, name: Slice<u8>) -> bool;
    fn las_glob_free(glob: NonNull<c_void>);
}

/// A pattern with `*`, `?`, `[a-z]`, and `\` to escape those.
pub struct Glob {
    pattern: NonNull<c_void>,
    /// LLVM's pattern points into this.
    _text: String,
}

impl Glob {
    pub fn new(text: &str) -> Result<Self, String> {
        let (text, mut pattern) = (text.to_owned(), None);
        // SAFETY: the buffer of `text` lives as long as the pattern.
        let problem = collect_text(|problem| pattern = unsafe { las_glob_new(Slice::new(text.as_bytes()), problem) });
        Ok(Self { pattern: pattern.ok_or(problem)?, _text: text })
    }

    pub fn matches(&self, name: &[u8]) -> bool {
        // SAFETY: the pattern is live.
        unsafe { las_glob_matches(self.pattern, Slice::new(name)) }
    }
}

impl Drop for Glob {
    fn drop(&mut self) {
        // SAFETY: `new` made the pattern, and nothing else owns it.
        unsafe { las_glob_free(self.pattern) }
    }
}
