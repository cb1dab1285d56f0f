; passes: lower-generic-pointers<generic=4>
; llvm: 15-
; refuse: no known space for global memory
target triple = "unknown"

define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) {
  %g = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %l, ptr addrspace(4) %g
  store i32 0, ptr addrspace(4) %p
  ret void
}
