//! LLVM's patterns for names.

use super::ffi::{Sink, collect_text};
use std::ffi::c_void;
use std::ptr::NonNull;

// SAFETY: the declarations match glob.cpp.
unsafe extern "C" {
    fn las_glob_new(text: *const u8, size: usize, problem: &mut Sink<u8>) -> Option<NonNull<c_void>>;
    fn las_glob_matches(glob: NonNull<c_void>, name: *const u8, size: usize) -> bool;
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
        // SAFETY: the pointer and the length describe `text`, whose buffer lives as long as the pattern.
        let problem = collect_text(|problem| pattern = unsafe { las_glob_new(text.as_ptr(), text.len(), problem) });
        Ok(Self { pattern: pattern.ok_or(problem)?, _text: text })
    }

    pub fn matches(&self, name: &[u8]) -> bool {
        // SAFETY: the pattern is live, and the pointer and the length describe `name`.
        unsafe { las_glob_matches(self.pattern, name.as_ptr(), name.len()) }
    }
}

impl Drop for Glob {
    fn drop(&mut self) {
        // SAFETY: `new` made the pattern, and nothing else owns it.
        unsafe { las_glob_free(self.pattern) }
    }
}
