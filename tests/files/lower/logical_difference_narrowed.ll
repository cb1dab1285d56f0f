; passes: lower-generic-pointers<logical>
; llvm: 15-
; lacks: inttoptr|addrspace\(4\)
target datalayout = "e-i64:64"
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %g, ptr addrspace(3) %l, i1 %c) {
  %a = addrspacecast ptr addrspace(3) %l to ptr addrspace(4)
  %b = addrspacecast ptr addrspace(1) %g to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %a, ptr addrspace(4) %b
  %x = ptrtoint ptr addrspace(4) %p to i64
  %y = ptrtoint ptr addrspace(4) %b to i64
  %d = sub i64 %x, %y
  store i64 %d, ptr addrspace(1) %g
  ret void
}
