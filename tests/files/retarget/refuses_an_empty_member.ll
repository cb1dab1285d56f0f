; x86-64 gives it no register, and it looks like a `char`.
; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: the IR does not show what it holds
target datalayout = "e-i64:64"
target triple = "spir64"
%Less = type { i8 }
%Range = type { i64, %Less }
declare spir_func void @_Z4sort5Rangei(ptr byval(%Range) align 8, i32)
@user = addrspace(1) global ptr @_Z4sort5Rangei
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
