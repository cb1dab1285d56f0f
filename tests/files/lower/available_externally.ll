; passes: lower-generic-pointers
; llvm: 15-
; has: define internal spir_func i32 @f\(i64
target datalayout = "e-i64:64"
target triple = "spir64"
define available_externally spir_func i32 @f(ptr addrspace(4) %p) {
  %v = load i32, ptr addrspace(4) %p
  ret i32 %v
}
define spir_kernel void @k(ptr addrspace(1) %g, ptr addrspace(3) %l, i1 %c) {
  %a = addrspacecast ptr addrspace(3) %l to ptr addrspace(4)
  %b = addrspacecast ptr addrspace(1) %g to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %a, ptr addrspace(4) %b
  %v = call spir_func i32 @f(ptr addrspace(4) %p)
  store i32 %v, ptr addrspace(1) %g
  ret void
}
