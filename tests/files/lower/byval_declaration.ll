; passes: lower-generic-pointers
; llvm: 15-
; has: declare i32 @ext\(ptr byval
; has: call i32 @ext\(ptr byval
target datalayout = "e-i64:64"
target triple = "nvptx64-nvidia-cuda"
%S = type { [10 x i32] }
declare i32 @ext(ptr byval(%S) align 4)
define ptx_kernel void @k(ptr %g) {
  %s = alloca %S
  store i32 1, ptr %s
  %r = call i32 @ext(ptr byval(%S) align 4 %s)
  store i32 %r, ptr %g
  ret void
}
