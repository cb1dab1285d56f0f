; rustc passes a struct of two floats as a `double` without `noundef`.
; passes: retarget<triple=aarch64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: nothing proves that its argument 0
target datalayout = "e-i64:64-i128:128"
target triple = "x86_64-unknown-linux-gnu"
declare noundef float @length(double)
@user = addrspace(0) global ptr @length
!llvm.ident = !{!0}
!0 = !{!"rustc version 1.95.0"}
