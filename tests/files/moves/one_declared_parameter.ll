; Intrinsics keep theirs.
; passes: move-params<to=2;index=0;declarations>
; llvm: 15-
; has: declare void @print\(ptr addrspace\(2\), ptr\)
; has: @f\(i32 %n, ptr %p\)
; has: call void @print\(ptr addrspace\(2\) %1, ptr %p\)
; has: memset.p0.i64\(ptr [a-z]
declare void @print(ptr, ptr)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
define void @f(i32 %n, ptr %p) {
  call void @print(ptr %p, ptr %p)
  ret void
}
