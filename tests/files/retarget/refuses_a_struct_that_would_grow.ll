; No pointer of SPIR has 32 bits.
; passes: retarget<triple=spir64>
; llvm: 15-
; refuse: @view has a type whose size
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"
@view = addrspace(1) global { ptr addrspace(3), i32 } undef
