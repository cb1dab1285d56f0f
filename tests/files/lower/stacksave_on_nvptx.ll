; An alloca of a size that is not fixed, in a scope of its own.
; passes: lower-generic-pointers
; llvm: 18-
; has: call void @llvm.stackrestore
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, i32 %n) {
  %saved = call ptr @llvm.stacksave.p0()
  %scratch = alloca i32, i32 %n
  store volatile i32 1, ptr %scratch
  call void @llvm.stackrestore.p0(ptr %saved)
  store i32 %n, ptr %out
  ret void
}
