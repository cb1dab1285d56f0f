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
  %start = ptrtoint ptr addrspace(4) %global to i64
  %distance = sub i64 %number, %start
  call spir_func void @elsewhere(i64 %distance)
  ret void
}
