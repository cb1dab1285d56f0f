; passes: lower-generic-pointers
; llvm: 15-
; has: inttoptr i32 %q to ptr addrspace\(1\)
; lacks: br |addrspace\(4\)
target triple = "spir"

target datalayout = "e-p:32:32-i64:64-G1"

define spir_kernel void @k(ptr addrspace(1) %buffer) {
  %q = load ptr addrspace(4), ptr addrspace(1) %buffer
  store i32 0, ptr addrspace(4) %q
  ret void
}
