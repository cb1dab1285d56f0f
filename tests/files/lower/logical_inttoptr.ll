; passes: lower-generic-pointers<logical>
; llvm: 15-
; refuse: from a number
target datalayout = "e-i64:64"
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %g) {
  %b = addrspacecast ptr addrspace(1) %g to ptr addrspace(4)
  %i = ptrtoint ptr addrspace(4) %b to i64
  %j = add i64 %i, 4
  %p = inttoptr i64 %j to ptr addrspace(4)
  store i32 1, ptr addrspace(4) %p
  ret void
}
