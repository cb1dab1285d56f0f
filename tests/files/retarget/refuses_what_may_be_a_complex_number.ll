; Both halves of a `_Complex double` are `noundef`, and NVPTX passes it in memory.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: nothing proves that its argument 0
target datalayout = "e-i64:64-i128:128"
target triple = "x86_64-unknown-linux-gnu"
declare void @f(double noundef, double noundef)
@user = addrspace(0) global ptr @f
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
