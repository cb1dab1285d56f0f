; PTX has none there, and LLVM 19 fails if it sees that one goes there.
; passes: lower-generic-pointers<logical>
; llvm: 17-
; llc: -O2 -mcpu=sm_80
; has: freeze ptr
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, i1 %c) {
  %own = alloca i32
  %p = select i1 %c, ptr %out, ptr %own
  %old = cmpxchg ptr %p, i32 7, i32 8 monotonic monotonic
  ret void
}
