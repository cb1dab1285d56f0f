; passes: retarget<triple=spirv-unknown-vulkan>
; llvm: 15-
; refuse: Vulkan's shaders
target datalayout = "e-i64:64-G1"
target triple = "spir64"
declare void @f(ptr addrspace(3))
