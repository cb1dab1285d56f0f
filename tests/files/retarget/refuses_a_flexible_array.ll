; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: flexible array
target datalayout = "e-i64:64"
target triple = "nvptx64"
%struct.S = type { i32, [0 x i32] }
declare void @f(ptr byval(%struct.S))
@user = addrspace(0) global ptr @f
