; In OpenCL C a first field is a member.
; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; has: declare void @f\(i8, double\)
target datalayout = "e-i64:64"
target triple = "spir64"
%S = type { i8, double }
declare spir_func void @f(ptr byval(%S) align 8)
@user = addrspace(1) global ptr @f
