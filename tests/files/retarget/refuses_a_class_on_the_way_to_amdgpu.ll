; A class that must not be copied has an address on the stack there.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; refuse: nothing proves that its argument 0
target datalayout = "e-i64:64-i128:128"
target triple = "x86_64-unknown-linux-gnu"
declare void @_Z4take5Owner(ptr noundef)
@user = addrspace(0) global ptr @_Z4take5Owner
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
