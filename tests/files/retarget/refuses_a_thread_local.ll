; A GPU has none.
; passes: retarget<triple=spir64>
; llvm: 15-
; refuse: @own is thread-local
target datalayout = "e-i64:64"
target triple = "x86_64-unknown-linux-gnu"
@own = thread_local global i8 0
