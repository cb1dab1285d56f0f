; LLVM would end the process.
; passes: retarget<triple=air64-apple-macosx;layout=p:7:x>
; llvm: 15-
; refuse: bad data layout
target datalayout = "e-i64:64-G1"
target triple = "spir64"
