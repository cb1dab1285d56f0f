declare void @llvm.memcpy.p11i8.p11i8.i64(i8 addrspace(11)* noalias nocapture writeonly, i8 addrspace(11)* noalias nocapture readonly, i64, i1 immarg) #0
define i64 @f(i8* %p, i8 addrspace(11)* %q) {
entry:
  call void @llvm.memcpy.p0i8.p11i8.i64(i8* %p, i8 addrspace(11)* %q, i64 8, i1 false)
  ret i64 0
}
declare void @llvm.memcpy.p0i8.p11i8.i64(i8* noalias nocapture writeonly, i8 addrspace(11)* noalias nocapture readonly, i64, i1 immarg) #0
attributes #0 = { argmemonly nocallback nofree nounwind willreturn }
