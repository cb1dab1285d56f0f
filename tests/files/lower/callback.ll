; passes: lower-generic-pointers
; llvm: 15-
; refuse: cannot lower @each
target datalayout = "e-i64:64"
target triple = "spir64"
declare spir_func void @each(ptr)
define internal spir_func void @cb(ptr addrspace(4) %p) {
  store i32 1, ptr addrspace(4) %p
  ret void
}
define spir_kernel void @k() {
  call spir_func void @each(ptr @cb)
  ret void
}
