//! Keeps the code that removal runs for every module side by side.

/// Runs `work` in a function of its own, in the section that the shim calls `LAS_HOT`. On a small module, each page of
/// code that a pass touches costs more than the code there takes to run.
///
/// A linker keeps or drops that section whole, so `work` must not lead to another pass.
#[inline(never)]
// SAFETY: ELF linkers put every section whose name starts with `.text.` among the code.
#[cfg_attr(target_os = "linux", unsafe(link_section = ".text.hot.las"))]
pub fn hot<T>(work: impl FnOnce() -> T) -> T {
    work()
}
