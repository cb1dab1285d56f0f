; It is for one processor.
; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64>
; llvm: 15-
; refuse: @llvm.nvvm.read.ptx.sreg.tid.x has a meaning on the old target alone
target datalayout = "e-i64:64"
target triple = "nvptx64-nvidia-cuda"
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
define i32 @f() {
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  ret i32 %x
}
