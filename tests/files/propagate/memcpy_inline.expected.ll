declare void @llvm.memcpy.inline.p11.p11.i64(ptr addrspace(11) noalias nocapture writeonly, ptr addrspace(11) noalias nocapture readonly, i64 immarg, i1 immarg) #0
define i64 @f(ptr %p, ptr addrspace(11) %q) {
entry:
  call void @llvm.memcpy.inline.p0.p11.i64(ptr %p, ptr addrspace(11) %q, i64 8, i1 false)
  ret i64 0
}
declare void @llvm.memcpy.inline.p0.p11.i64(ptr noalias nocapture writeonly, ptr addrspace(11) noalias nocapture readonly, i64 immarg, i1 immarg) #0
attributes #0 = { argmemonly nocallback nofree nounwind willreturn }
