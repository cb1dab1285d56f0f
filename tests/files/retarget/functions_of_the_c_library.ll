; The standard fixes their types, so they need no marks.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64-i128:128>
; llvm: 15-
; has: declare i64 @strlen\(ptr\)
; has: declare float @powf\(float, float\)
; has: nvptx64
target datalayout = "e-i64:64-i128:128"
target triple = "x86_64-unknown-linux-gnu"
declare i64 @strlen(ptr)
declare float @powf(float, float)
@user = addrspace(0) global ptr @strlen
@user1 = addrspace(0) global ptr @powf
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
