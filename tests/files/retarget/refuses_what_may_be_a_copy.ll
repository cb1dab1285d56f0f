; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: nothing proves that its argument 0
target datalayout = "e-i64:64"
target triple = "aarch64-unknown-linux-gnu"
declare void @sum(ptr noundef)
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
@user = addrspace(0) global ptr @sum
