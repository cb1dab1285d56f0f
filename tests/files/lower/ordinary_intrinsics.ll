; Annotations go where they have no overload, and the string of `reflect` stays a constant.
; passes: lower-generic-pointers
; llvm: 20-
; llc: -mcpu=sm_70
; has: call void @llvm.experimental.memset.pattern.p3
; has: store i32 %arch\d*,
; lacks: call .*annotation
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@name = private addrspace(1) constant [12 x i8] c"__CUDA_ARCH\00"

define void @fill(ptr addrspace(3) %tile, ptr addrspace(1) %buffer, i1 %fits) {
  %local = addrspacecast ptr addrspace(3) %tile to ptr
  %global = addrspacecast ptr addrspace(1) %buffer to ptr
  %either = select i1 %fits, ptr %local, ptr %global
  %arch = call i32 @llvm.nvvm.reflect(ptr addrspacecast (ptr addrspace(1) @name to ptr))
  %noted = call i32 @llvm.annotation(i32 %arch, ptr %either, ptr %either, i32 1)
  call void @llvm.var.annotation(ptr %either, ptr %either, ptr %either, i32 1, ptr %either)
  call void @llvm.experimental.memset.pattern(ptr %either, i32 7, i64 4, i1 false)
  store i32 %noted, ptr %global
  ret void
}
