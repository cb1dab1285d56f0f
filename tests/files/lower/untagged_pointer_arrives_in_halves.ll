; passes: lower-generic-pointers
; llvm: 15-
; refuse: may come from code that knows of no tags
target datalayout = "e-i64:64-G1"
target triple = "spir64"
declare spir_func void @fill(ptr)
define spir_kernel void @k() {
  %halves = alloca [2 x i32]
  call spir_func void @fill(ptr %halves)
  %upper = load i32, ptr %halves, !tbaa !0
  %wide = zext i32 %upper to i64
  %number = shl i64 %wide, 32
  %p = inttoptr i64 %number to ptr addrspace(4)
  store i32 1, ptr addrspace(4) %p
  ret void
}
!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2, i64 0}
!2 = !{!"Simple C/C++ TBAA"}
