; What is chosen at run time stays generic.
; passes: narrow-addrspaces<complete>
; llvm: 15-
; refuse: %p in @k may point into space 1 or space 3
target datalayout = "e-i64:64-G1"
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %global, ptr addrspace(3) %local, i1 %c) {
  %g = addrspacecast ptr addrspace(1) %global to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) %local to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %g, ptr addrspace(4) %l
  store i32 0, ptr addrspace(4) %p
  ret void
}
