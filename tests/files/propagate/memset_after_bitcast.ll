; passes: propagate-julia-addrspaces
; llvm: 15-
declare void @llvm.memset.p11.i64(ptr addrspace(11), i8, i64, i1)
define i64 @f(ptr %p) {
entry:
  %c = addrspacecast ptr %p to ptr addrspace(11)
  %b = bitcast ptr addrspace(11) %c to ptr addrspace(11)
  call void @llvm.memset.p11.i64(ptr addrspace(11) %b, i8 0, i64 8, i1 false)
  ret i64 0
}
