; passes: retarget<triple=aarch64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: nothing proves that its argument 0
target datalayout = "e-i64:64"
target triple = "x86_64-unknown-linux-gnu"
declare void @_Z4cbrtDv2_f(double noundef)
@user = addrspace(0) global ptr @_Z4cbrtDv2_f
