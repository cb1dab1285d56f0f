; The declaration gets other memory, and low bits of the address.
; passes: lower-generic-pointers
; llvm: 15-
; has: @elsewhere\(ptr %other, i64 %low\)
; lacks: addrspace\(4\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"
declare spir_func void @elsewhere(ptr, i64)

define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) {
  %box = alloca { i32, ptr addrspace(4) }
  %other = alloca i64
  %global = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %local = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %global, ptr addrspace(4) %local
  %field = getelementptr { i32, ptr addrspace(4) }, ptr %box, i32 0, i32 1
  store volatile ptr addrspace(4) %p, ptr %field
  %number = ptrtoint ptr addrspace(4) %p to i64
  %low = and i64 %number, 15
  call spir_func void @elsewhere(ptr %other, i64 %low)
  ret void
}
