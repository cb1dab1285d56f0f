; passes: pack-variables<space=local>
; llvm: 21-
; refuse: is no plain memory
target triple = "amdgcn-amd-amdhsa"

@barriers = internal addrspace(3) global [2 x target("amdgcn.named.barrier", 0)] poison
