; A field would move though no pointer changes.
; passes: retarget<triple=spirv32>
; llvm: 15-
; refuse: @pair has a type whose size
target datalayout = "e-p:32:32-f64:32:64"
target triple = "i686-unknown-linux-gnu"
@pair = global { i32, double } zeroinitializer
