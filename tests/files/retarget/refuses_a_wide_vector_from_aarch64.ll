; The struct has 48 bytes there, and 64 on x86-64.
; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: only AArch64 lays out
target datalayout = "e-i64:64-i128:128"
target triple = "aarch64-unknown-linux-gnu"
%S = type <{ <16 x i16>, i16, [14 x i8] }>
declare void @make(ptr sret(%S) align 16)
@user = addrspace(0) global ptr @make
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
