; A private pointer cannot hold its address.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; refuse: @f is used as a value
target datalayout = "e-i64:64-G1"
target triple = "spir64"
@hook = addrspace(1) global ptr @f
declare spir_func void @f()
