; x86-64 gives `int : 32` no class, so the `float` keeps its kind of register.
; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: the IR does not show what it holds
target datalayout = "e-i64:64"
target triple = "spir64"
%S = type { float, i32 }
declare spir_func void @f(ptr byval(%S) align 4)
@user = addrspace(1) global ptr @f
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
