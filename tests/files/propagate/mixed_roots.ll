; passes: propagate-julia-addrspaces
; llvm: 15-
define i64 @f(ptr %p, ptr addrspace(1) %q, i1 %b) {
entry:
  %c = addrspacecast ptr %p to ptr addrspace(11)
  %d = addrspacecast ptr addrspace(1) %q to ptr addrspace(11)
  %r = select i1 %b, ptr addrspace(11) %c, ptr addrspace(11) %d
  %v = load i64, ptr addrspace(11) %r
  ret i64 %v
}
