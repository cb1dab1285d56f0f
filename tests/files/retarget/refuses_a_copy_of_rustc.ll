; On AArch64 rustc passes a large struct as it does a reference.
; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: nothing proves that its argument 0
target datalayout = "e-i64:64-i128:128"
target triple = "aarch64-unknown-linux-gnu"
declare void @sum(ptr noundef align 8 dereferenceable(32))
@user = addrspace(0) global ptr @sum
!llvm.ident = !{!0}
!0 = !{!"rustc version 1.95.0"}
