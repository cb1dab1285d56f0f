; The address does not fit.
; passes: move-functions<to=1>
; llvm: 15-
; refuse: a cast back would lose bits
target datalayout = "p:16:16-p1:32:32"
@handler = global ptr @f
declare void @f()
