#!/usr/bin/env bash
# The shell part of build_tarballs.jl. BinaryBuilder sets the variables, and puts the target's LLVM under $prefix.
set -euo pipefail
: "${prefix:?}" "${libdir:?}" "${dlext:?}" "${nproc:?}" "${rust_target:?}" "${CMAKE_TARGET_TOOLCHAIN:?}" "${WORKSPACE:?}"

llvm=$libdir/libLLVM.$dlext
[[ $dlext != dll ]] || llvm=$prefix/lib/libLLVM.dll.a
cmake -S "$(dirname "$0")/.." -B "$WORKSPACE/build" -DCMAKE_TOOLCHAIN_FILE="$CMAKE_TARGET_TOOLCHAIN" \
  -DCMAKE_INSTALL_PREFIX="$prefix" -DLLVM_ADDRSPACES_RUST_TARGET="$rust_target" -DLLVM_ADDRSPACES_COMMAND=OFF \
  -DLLVM_ADDRSPACES_INCLUDE_DIR="$prefix/include" -DLLVM_ADDRSPACES_LIBLLVM="$llvm"
cmake --build "$WORKSPACE/build" --parallel "$nproc"
cmake --install "$WORKSPACE/build"
