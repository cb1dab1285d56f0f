; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: taken a struct or a vector in it apart
target datalayout = "e-i64:64"
target triple = "aarch64-unknown-linux-gnu"
declare void @sum(ptr noundef) "stack-protector-buffer-size"="8"
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
@user = addrspace(0) global ptr @sum
