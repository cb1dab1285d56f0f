; passes: lower-generic-pointers
; llvm: 15-
target triple = "spir64"

target datalayout = "e-i64:64-G1"

define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) {
  %g = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %l, ptr addrspace(4) %g
  %q = getelementptr inbounds i32, ptr addrspace(4) %p, i64 3
  %old = atomicrmw volatile add ptr addrspace(4) %q, i32 1 seq_cst
  store ptr addrspace(4) %q, ptr addrspace(1) %buffer
  ret void
}
