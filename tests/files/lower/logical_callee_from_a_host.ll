; A host's struct holds a function's address, for which the logical form has no twin.
; passes: lower-generic-pointers<logical;whole-program>
; llvm: 17-
; refuse: is used by an indirect call
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr byval({ ptr }) %given) {
  %callee = load ptr, ptr %given
  call void %callee()
  ret void
}
