; passes: lower-generic-pointers<logical>
; llvm: 15-
; refuse: %q in @k is loaded from memory that others may write
target triple = "spir64"

target datalayout = "e-i64:64-G1"

define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) {
  %g = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %l, ptr addrspace(4) %g
  %q = load ptr addrspace(4), ptr addrspace(1) %buffer
  store i32 0, ptr addrspace(4) %q
  ret void
}
