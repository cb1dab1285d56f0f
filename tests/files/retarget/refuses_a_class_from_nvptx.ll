; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: has to stay in memory
target datalayout = "e-i64:64"
target triple = "nvptx64"
%struct.S = type { i32 }
declare i32 @_Z3get1S(ptr byval(%struct.S))
@user = addrspace(0) global ptr @_Z3get1S
