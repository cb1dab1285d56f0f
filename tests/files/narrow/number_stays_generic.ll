; An integer keeps the generic address.
; passes: narrow-addrspaces
; llvm: 15-
; has: ptrtoint ptr addrspace\(4\)
; has: store i64 %n, ptr addrspace\(1\) %global
target datalayout = "e-i64:64-G1"
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %global, ptr addrspace(3) %local, i1 %c) {
  %g = addrspacecast ptr addrspace(1) %global to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) %local to ptr addrspace(4)
  %n = ptrtoint ptr addrspace(4) %l to i64
  store i64 %n, ptr addrspace(4) %g
  ret void
}
