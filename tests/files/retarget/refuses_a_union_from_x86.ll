; It may be packed, and NVPTX states the alignment of each parameter.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: `packed` attribute
target datalayout = "e-i64:64-i128:128"
target triple = "x86_64-unknown-linux-gnu"
%union.U = type { [5 x float] }
declare void @take(ptr noundef byval(%union.U) align 8)
@user = addrspace(0) global ptr @take
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
