//! Text on its way to C.

use std::ffi::CString;

/// A NUL, which a name in the IR may hold, is spelled as the IR does.
pub(super) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\00")).unwrap_or_default()
}
