; passes: propagate-julia-addrspaces
; llvm: 15-
define i64 @f(ptr %p) {
entry:
  %a = addrspacecast ptr %p to ptr addrspace(13)
  %b = addrspacecast ptr %p to ptr addrspace(14)
  store i64 1, ptr addrspace(13) %a
  store i64 2, ptr addrspace(14) %b
  ret i64 0
}
