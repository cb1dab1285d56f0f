; The stack's pointers become generic ones, which this intrinsic would convert once more.
; passes: retarget<triple=nvptx64-nvidia-nvcl;layout=e-i64:64-i128:128-v16:16-v32:32-n16:32:64>
; llvm: 17-19
; refuse: is not known to mean the same for the new space of its pointer
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

declare ptr @llvm.nvvm.ptr.local.to.gen.p0.p5(ptr addrspace(5))

define i32 @read(ptr addrspace(5) %own) {
  %cell = call ptr @llvm.nvvm.ptr.local.to.gen.p0.p5(ptr addrspace(5) %own)
  %value = load i32, ptr %cell
  ret i32 %value
}
