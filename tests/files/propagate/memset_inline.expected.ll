declare void @llvm.memset.inline.p11.i64(ptr addrspace(11) nocapture writeonly, i8, i64 immarg, i1 immarg) #0
define i64 @f(ptr %p) {
entry:
  call void @llvm.memset.inline.p0.i64(ptr %p, i8 0, i64 8, i1 false)
  ret i64 0
}
declare void @llvm.memset.inline.p0.i64(ptr nocapture writeonly, i8, i64 immarg, i1 immarg) #0
attributes #0 = { argmemonly nocallback nofree nounwind willreturn writeonly }
