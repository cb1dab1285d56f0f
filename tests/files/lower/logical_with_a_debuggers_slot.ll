; The struct's address is only stored for a debugger, so its function still keeps it to itself.
; passes: lower-generic-pointers<logical>
; llvm: 17-
; lacks: addrspace\(4\)|inttoptr
; has: store i8 1, ptr addrspace\(3\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(3) %tile, i1 %c) {
  %pair = alloca { ptr addrspace(4), i64 }
  %shown = alloca ptr
  store ptr %pair, ptr %shown
  %g = addrspacecast ptr addrspace(1) %out to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %either = select i1 %c, ptr addrspace(4) %g, ptr addrspace(4) %l
  store ptr addrspace(4) %either, ptr %pair
  %p = load ptr addrspace(4), ptr %pair
  store i8 1, ptr addrspace(4) %p
  ret void
}
