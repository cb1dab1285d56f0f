; They list the parameters, apart from `this`. A template's has its result too.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64-i128:128>
; llvm: 15-
; has: declare void @_ZN3Box4growEld\(ptr, i64, double\)
; has: declare i64 @_Z4mostIlET_S0_S0_\(i64, i64\)
; has: nvptx64
target datalayout = "e-i64:64-i128:128"
target triple = "x86_64-unknown-linux-gnu"
declare void @_ZN3Box4growEld(ptr, i64, double)
declare i64 @_Z4mostIlET_S0_S0_(i64, i64)
@user = addrspace(0) global ptr @_ZN3Box4growEld
@user1 = addrspace(0) global ptr @_Z4mostIlET_S0_S0_
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
