; AMDGPU has private memory on the stack alone.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; refuse: with <0=0>
target datalayout = "e-i64:64-G1"
target triple = "spir64"
@own = global i8 0
@to = addrspace(1) global ptr @own
