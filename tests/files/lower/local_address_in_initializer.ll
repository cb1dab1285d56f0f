; passes: lower-generic-pointers
; llvm: 15-
; refuse: the linker cannot add a tag
target triple = "spir64"

target datalayout = "e-i64:64-G1"

@tile = addrspace(3) global i32 undef
@slot = addrspace(1) global ptr addrspace(4) addrspacecast (ptr addrspace(3) @tile to ptr addrspace(4))
