; passes: propagate-julia-addrspaces
; llvm: 15-
define i64 @f(ptr %p) {
entry:
  %c = addrspacecast ptr %p to ptr addrspace(11)
  %r = getelementptr i64, ptr addrspace(11) %c, i64 1
  store volatile i64 1, ptr addrspace(11) %r
  %a = atomicrmw add ptr addrspace(11) %r, i64 1 seq_cst
  %x = cmpxchg ptr addrspace(11) %r, i64 1, i64 2 seq_cst seq_cst
  %v = load i64, ptr addrspace(11) %r
  ret i64 %v
}
