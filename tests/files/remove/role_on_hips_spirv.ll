; passes: remap-addrspaces<3=1>
; llvm: 15-
; refuse: local memory
target datalayout = "e-i64:64-G1-P4-A0"
target triple = "spirv64-amd-amdhsa"
declare void @f(ptr addrspace(3))
