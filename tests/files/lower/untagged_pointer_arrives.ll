; passes: lower-generic-pointers
; llvm: 15-
; refuse: may come from code that knows of no tags
target datalayout = "e-i64:64-G1"
target triple = "spir64"
declare spir_func void @fill(ptr)
define spir_kernel void @k() {
  %box = alloca ptr addrspace(4)
  call spir_func void @fill(ptr %box)
  %p = load ptr addrspace(4), ptr %box
  store i32 1, ptr addrspace(4) %p
  ret void
}
