; A variable must be smaller than its space, which `force` cannot waive.
; passes: remove-addrspaces<force>
; llvm: 23-
; refuse: @table would be too large for its address space
target datalayout = "p:16:16-p1:32:32"
@table = addrspace(1) global [65536 x i8] zeroinitializer
