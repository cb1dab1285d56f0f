; NVPTX needs the members of a result.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: a struct of rustc's
target datalayout = "e-i64:64-i128:128"
target triple = "x86_64-unknown-linux-gnu"
declare void @make(ptr sret([32 x i8]) align 8)
@user = addrspace(0) global ptr @make
!llvm.ident = !{!0}
!0 = !{!"rustc version 1.95.0"}
