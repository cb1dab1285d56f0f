; passes: propagate-julia-addrspaces
; llvm: 15-
define i64 @f(ptr %p) {
entry:
  %c = addrspacecast ptr %p to ptr addrspace(11)
  %r = getelementptr i64, ptr addrspace(11) %c, i64 1
  %v = load i64, ptr addrspace(11) %r
  ret i64 %v
}
