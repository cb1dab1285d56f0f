; With clang's extension it may be a bit-field without a name, to which x86-64 gives no class.
; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: the IR does not show what it holds
target datalayout = "e-i64:64"
target triple = "spir64"
%S = type { float, i8 }
declare spir_func void @f(ptr byval(%S) align 4)
@user = addrspace(1) global ptr @f
