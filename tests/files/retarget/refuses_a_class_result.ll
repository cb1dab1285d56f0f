; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: has to stay in memory
target datalayout = "e-i64:64"
target triple = "spir64"
%class.C = type { i32 }
declare spir_func void @_ZN1C4makeEv(ptr sret(%class.C))
@user = addrspace(1) global ptr @_ZN1C4makeEv
