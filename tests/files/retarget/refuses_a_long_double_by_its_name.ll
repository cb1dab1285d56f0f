; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: long double
target datalayout = "e-i64:64"
target triple = "nvptx64"
declare double @_Z5twicee(double)
@user = addrspace(0) global ptr @_Z5twicee
