; No LLVM has this back end.
; passes: retarget<triple=air64-apple-macosx>
; llvm: 15-
; refuse: with the option `layout`
target datalayout = "e-i64:64-G1"
target triple = "spir64"
