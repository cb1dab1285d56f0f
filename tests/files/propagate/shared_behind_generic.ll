; passes: propagate-julia-addrspaces
; llvm: 15-
define i64 @f(ptr addrspace(3) %t) {
entry:
  %p = addrspacecast ptr addrspace(3) %t to ptr
  %c = addrspacecast ptr %p to ptr addrspace(11)
  %r = getelementptr i64, ptr addrspace(11) %c, i64 1
  %v = load i64, ptr addrspace(11) %r
  ret i64 %v
}
