; Pointers into two spaces are also equal as the same offset from null.
; passes: narrow-addrspaces
; llvm: 15-
; has: icmp eq ptr addrspace\(4\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"
define i1 @f(ptr addrspace(3) %l, ptr addrspace(1) %g, i1 %c) {
  %a = addrspacecast ptr addrspace(3) %l to ptr addrspace(4)
  %b = addrspacecast ptr addrspace(1) %g to ptr addrspace(4)
  %x = select i1 %c, ptr addrspace(4) null, ptr addrspace(4) %a
  %y = select i1 %c, ptr addrspace(4) null, ptr addrspace(4) %b
  %p = getelementptr i8, ptr addrspace(4) %x, i64 4
  %q = getelementptr i8, ptr addrspace(4) %y, i64 4
  %e = icmp eq ptr addrspace(4) %p, %q
  ret i1 %e
}
