; passes: retarget<triple=aarch64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: taken a struct or a vector in it apart
target datalayout = "e-i64:64"
target triple = "x86_64-unknown-linux-gnu"
declare void @_Z4cbrtDv2_f(double noundef)
@user = addrspace(0) global ptr @_Z4cbrtDv2_f
