; passes: remove-addrspaces
; llvm: 15-
; refuse: special memory
target triple = "r600--"
declare void @f(ptr addrspace(3))
