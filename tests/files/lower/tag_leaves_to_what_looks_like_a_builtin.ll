; passes: lower-generic-pointers
; llvm: 15-
; refuse: may reach code that knows of no tags
target datalayout = "e-i64:64-G1"
target triple = "spir64"
declare spir_func void @_Z9get_firstPPU3AS4i(ptr)

define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) {
  %box = alloca ptr addrspace(4)
  %global = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %local = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %global, ptr addrspace(4) %local
  store volatile ptr addrspace(4) %p, ptr %box
  %number = ptrtoint ptr addrspace(4) %p to i64
  call spir_func void @_Z9get_firstPPU3AS4i(ptr %box)
  ret void
}
