; passes: retarget<triple=aarch64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: nothing proves that its result
target datalayout = "e-i64:64"
target triple = "x86_64-unknown-linux-gnu"
declare { <2 x float>, float } @f()
@user = addrspace(0) global ptr @f
