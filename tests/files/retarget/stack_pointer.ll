; It is a private pointer on AMDGPU.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 18-
; has: call ptr addrspace\(5\) @llvm.stacksave.p5
; has: call void @llvm.stackrestore.p5
target datalayout = "e-i64:64"
target triple = "nvptx64-nvidia-cuda"
declare ptr @llvm.stacksave.p0()
declare void @llvm.stackrestore.p0(ptr)
declare void @use(ptr)
define void @f(i32 %n) {
  %s = call ptr @llvm.stacksave.p0()
  %a = alloca i32, i32 %n
  call void @use(ptr %a)
  call void @llvm.stackrestore.p0(ptr %s)
  ret void
}
