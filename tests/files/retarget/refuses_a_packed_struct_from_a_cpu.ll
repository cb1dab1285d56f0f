; For AMDGPU clang spells this bit-field as three bytes, and each gets a register.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; refuse: is a packed struct
target datalayout = "e-i64:64-i128:128"
target triple = "x86_64-unknown-linux-gnu"
%S = type <{ i8, i32, [3 x i8], [2 x ptr] }>
declare void @make(ptr sret(%S) align 8)
@user = addrspace(0) global ptr @make
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
