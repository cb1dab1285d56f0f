; passes: lower-generic-pointers<module-clone-limit=0>
; llvm: 15-
; has: @clear\(i64 %p\)
; lacks: @clear.as
target triple = "spir64"

target datalayout = "e-i64:64-G1"

define internal spir_func void @clear(ptr addrspace(4) %p) {
  store i32 0, ptr addrspace(4) %p
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) {
  %g = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %l, ptr addrspace(4) %g
  call spir_func void @clear(ptr addrspace(4) %g)
  call spir_func void @clear(ptr addrspace(4) %l)
  ret void
}
