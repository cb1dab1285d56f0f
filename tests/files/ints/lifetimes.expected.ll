declare void @llvm.lifetime.start.p0(i64 immarg, ptr nocapture) #0
declare void @llvm.lifetime.end.p0(i64 immarg, ptr nocapture) #0
declare ptr @llvm.invariant.start.p0(i64 immarg, ptr nocapture) #0
declare void @llvm.invariant.end.p0(ptr, i64 immarg, ptr nocapture) #0
define void @f() {
  %direct = alloca i64, align 8
  %offset = alloca [2 x i64], align 8
  %offset.int = ptrtoint ptr %offset to i64
  %second = add i64 %offset.int, 8
  call void @llvm.lifetime.start.p0(i64 8, ptr %direct)
  call void @llvm.lifetime.end.p0(i64 8, ptr %direct)
  ret void
}
attributes #0 = { argmemonly nocallback nofree nosync nounwind willreturn }
