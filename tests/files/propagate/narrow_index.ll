; what: this index is -1 only at 32 bits
; passes: propagate-julia-addrspaces
; llvm: 15-
; has: getelementptr i8, ptr addrspace\(11\)
target datalayout = "p11:32:32"
define i8 @f(ptr %p) {
  %c = addrspacecast ptr %p to ptr addrspace(11)
  %g = getelementptr i8, ptr addrspace(11) %c, i64 4294967295
  %v = load i8, ptr addrspace(11) %g
  ret i8 %v
}
