; passes: remap-addrspaces<4=0>
; llvm: 15-
; refuse: special memory
target triple = "air64-apple-macosx"
declare void @f(ptr addrspace(4))
