; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: has a union
target datalayout = "e-i64:64"
target triple = "spir64"
%union.U = type { float }
declare spir_func void @f(ptr byval(%union.U))
@user = addrspace(1) global ptr @f
