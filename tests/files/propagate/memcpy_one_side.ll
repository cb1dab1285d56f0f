; passes: propagate-julia-addrspaces
; llvm: 15-
declare void @llvm.memcpy.p11.p11.i64(ptr addrspace(11), ptr addrspace(11), i64, i1)
define i64 @f(ptr %p, ptr addrspace(11) %q) {
entry:
  %c = addrspacecast ptr %p to ptr addrspace(11)
  call void @llvm.memcpy.p11.p11.i64(ptr addrspace(11) %c, ptr addrspace(11) %q, i64 8, i1 false)
  ret i64 0
}
