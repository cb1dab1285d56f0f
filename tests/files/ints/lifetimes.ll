; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 15-21
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)
declare ptr @llvm.invariant.start.p0(i64, ptr)
declare void @llvm.invariant.end.p0(ptr, i64, ptr)
define void @f() {
  %direct = alloca i64
  %offset = alloca [2 x i64]
  %second = getelementptr i64, ptr %offset, i64 1
  call void @llvm.lifetime.start.p0(i64 8, ptr %direct)
  call void @llvm.lifetime.start.p0(i64 8, ptr %second)
  %token = call ptr @llvm.invariant.start.p0(i64 8, ptr %direct)
  call void @llvm.invariant.end.p0(ptr %token, i64 8, ptr %direct)
  call void @llvm.lifetime.end.p0(i64 16, ptr %offset)
  call void @llvm.lifetime.end.p0(i64 8, ptr %direct)
  ret void
}
