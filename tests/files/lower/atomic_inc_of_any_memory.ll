; atomicInc is an intrinsic up to LLVM 20, and an instruction after that. Neither has a form for constant memory.
; passes: lower-generic-pointers<declarations>
; llvm: 17-
; llc: -mcpu=sm_70
; has: define i32 @next\(i64
; lacks: (inc\.32\.p4|uinc_wrap ptr addrspace\(4\))
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

declare i32 @llvm.nvvm.atomic.load.inc.32.p0(ptr, i32)

define i32 @next(ptr %counter) {
  %old = call i32 @llvm.nvvm.atomic.load.inc.32.p0(ptr %counter, i32 9)
  ret i32 %old
}
