; what: `force` promises valid IR
; passes: remap-addrspaces<2=1;force>
; llvm: 19-
; refuse: @f would take an argument of 4 GiB
target datalayout = "p2:32:32"
declare void @f(ptr byval([600000000 x ptr addrspace(2)]))
