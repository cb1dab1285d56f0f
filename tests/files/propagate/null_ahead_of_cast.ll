; what: an offset from null is a number, also ahead of the cast
; passes: propagate-julia-addrspaces
; llvm: 15-
; has: load i\d+, ptr addrspace\(11\)
define i8 @f(i64 %n) {
  %g = getelementptr i8, ptr null, i64 %n
  %c = addrspacecast ptr %g to ptr addrspace(11)
  %v = load i8, ptr addrspace(11) %c
  ret i8 %v
}
