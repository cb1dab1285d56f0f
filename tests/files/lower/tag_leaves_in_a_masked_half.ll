; passes: lower-generic-pointers
; llvm: 15-
; refuse: may reach code that knows of no tags
target datalayout = "e-i64:64-G1"
target triple = "spir64"
declare spir_func void @elsewhere(i64)

define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) {
  %box = alloca ptr addrspace(4)
  %global = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %local = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %global, ptr addrspace(4) %local
  store volatile ptr addrspace(4) %p, ptr %box
  %number = ptrtoint ptr addrspace(4) %p to i64
  %upper = lshr i64 %number, 32
  %half = and i64 %upper, 4294967295
  call spir_func void @elsewhere(i64 %half)
  ret void
}
