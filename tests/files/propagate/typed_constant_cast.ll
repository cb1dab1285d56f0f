; passes: propagate-julia-addrspaces
; llvm: 15-15
@g = global i64 0
define i64 @f(i64 %i) {
entry:
  %r = getelementptr i64, i64 addrspace(11)* addrspacecast (i64* @g to i64 addrspace(11)*), i64 %i
  %v = load i64, i64 addrspace(11)* %r
  ret i64 %v
}
