; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: whether it has a sign
target datalayout = "e-i64:64"
target triple = "aarch64-unknown-linux-gnu"
declare void @f(i8 noundef)
@user = addrspace(0) global ptr @f
