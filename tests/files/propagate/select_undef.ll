; passes: propagate-julia-addrspaces
; llvm: 15-
define i64 @f(ptr %p, i1 %b) {
entry:
  %c = addrspacecast ptr %p to ptr addrspace(11)
  %r = select i1 %b, ptr addrspace(11) %c, ptr addrspace(11) undef
  %v = load i64, ptr addrspace(11) %r
  ret i64 %v
}
