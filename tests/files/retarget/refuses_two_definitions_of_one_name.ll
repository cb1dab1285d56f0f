; Clang could not compile these for NVPTX either.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64>
; llvm: 15-
; refuse: would share a name
target datalayout = "e-i64:64-G1"
target triple = "spir64"
define spir_func void @_Z1fPi(ptr %p) {
  ret void
}
define spir_func void @_Z1fPU3AS4i(ptr addrspace(4) %p) {
  ret void
}
