; Folded loads rely on it.
; passes: retarget<triple=s390x;layout=E>
; llvm: 15-
; refuse: order bytes differently
target datalayout = "e-i64:64-G1"
target triple = "spir64"
