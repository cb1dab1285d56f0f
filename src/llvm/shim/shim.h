// What the shim's files share. The shim exposes what LLVM's C API lacks and decides nothing.
// Each `las_` function is declared again in the Rust file that wraps it.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Config/llvm-config.h>

namespace las {

// Items that LLVM owns. Must match `Slice` in ffi.rs.
struct Slice {
  const void *Data;
  size_t Size;
};

template <typename Range> Slice slice(const Range &Items) { return {Items.data(), Items.size()}; }

// Appends items to a Rust vector. Must match `Sink` in ffi.rs.
template <typename T> struct Sink {
  void *Vector;
  void (*Append)(void *Vector, const T *Items, size_t Count);

  template <typename Range> void append(const Range &Items) { Append(Vector, Items.data(), Items.size()); }
  void push(const T &Item) { Append(Vector, &Item, 1); }
};

} // namespace las
