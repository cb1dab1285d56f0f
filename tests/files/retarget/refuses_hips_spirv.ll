; passes: retarget<triple=amdgcn-amd-amdhsa>
; llvm: 15-
; refuse: mixes the rules of SPIR-V and AMDGPU
target datalayout = "e-i64:64-G1-P4-A0"
target triple = "spirv64-amd-amdhsa"
declare void @f(ptr addrspace(3))
