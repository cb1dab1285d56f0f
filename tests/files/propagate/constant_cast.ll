; passes: propagate-julia-addrspaces
; llvm: 15-
@g = global i64 0
define i64 @f(i64 %i) {
entry:
  %r = getelementptr i64, ptr addrspace(11) addrspacecast (ptr @g to ptr addrspace(11)), i64 %i
  %v = load i64, ptr addrspace(11) %r
  ret i64 %v
}
