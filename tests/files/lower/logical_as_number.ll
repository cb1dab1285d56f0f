; The number is the one that the tagged form has.
; passes: lower-generic-pointers<logical>
; llvm: 15-
; has: ptrtoint ptr addrspace\(3\) %p.local
; has: add i64 \S+ 5764607523034234880
; lacks: inttoptr|addrspace\(4\)
target triple = "spir64"

target datalayout = "e-i64:64-G1"

define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) {
  %g = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %l, ptr addrspace(4) %g
  %n = ptrtoint ptr addrspace(4) %p to i64
  store i64 %n, ptr addrspace(1) %buffer
  ret void
}
