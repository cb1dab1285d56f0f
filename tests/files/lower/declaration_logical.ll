; passes: lower-generic-pointers<declarations;logical>
; llvm: 15-
; has: declare spir_func i64 @elsewhere\(i64, ptr, ptr addrspace\(3\), ptr addrspace\(1\), ptr, ptr, ptr\)
target triple = "spir64"

target datalayout = "e-i64:64-G1"

declare spir_func ptr addrspace(4) @elsewhere(ptr addrspace(4))

define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) {
  %g = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %l, ptr addrspace(4) %g
  %q = call spir_func ptr addrspace(4) @elsewhere(ptr addrspace(4) %p)
  store i32 0, ptr addrspace(4) %q
  ret void
}
