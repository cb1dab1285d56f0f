; The address does not fit.
; passes: remap-addrspaces<0=5;keep-code;force>
; llvm: 15-
; refuse: @f is used as a value
target datalayout = "p5:32:32"
@hook = global ptr @f
declare void @f()
