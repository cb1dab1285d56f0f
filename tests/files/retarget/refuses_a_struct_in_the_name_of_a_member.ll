; The name says that the `i64` is a `Pair`.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: nothing proves that its argument 0
target datalayout = "e-i64:64-i128:128"
target triple = "x86_64-unknown-linux-gnu"
declare void @_ZN3Box4growE4Pair(i64)
@user = addrspace(0) global ptr @_ZN3Box4growE4Pair
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
