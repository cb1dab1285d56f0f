; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: may be padding
target datalayout = "e-i64:64"
target triple = "spir64"
%struct.S = type { float, [4 x i8], float, [4 x i8] }
declare spir_func void @f(ptr byval(%struct.S) align 8)
@user = addrspace(1) global ptr @f
