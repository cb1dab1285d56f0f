; passes: retarget<triple=riscv64;layout=e-i64:64>
; llvm: 15-
; refuse: no plain number or pointer
target datalayout = "e-i64:64"
target triple = "spir64"
declare spir_func void @f(<2 x float>)
@user = addrspace(1) global ptr @f
