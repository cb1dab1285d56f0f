; passes: lower-generic-pointers
; llvm: 15-
; has: inttoptr i32 %old to ptr addrspace\(1\)
target datalayout = "e-p:32:32-i64:64-G1"
target triple = "spir"
@slot = addrspace(1) global ptr addrspace(4) null
define spir_func i32 @twice(i32 %x) {
  %y = add i32 %x, %x
  ret i32 %y
}
define spir_kernel void @k(ptr addrspace(1) %g) {
  %old = load ptr addrspace(4), ptr addrspace(1) @slot
  store i32 1, ptr addrspace(4) %old
  %b = addrspacecast ptr addrspace(1) %g to ptr addrspace(4)
  store ptr addrspace(4) %b, ptr addrspace(1) @slot
  ret void
}
