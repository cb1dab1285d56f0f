; The table has no row for it.
; passes: retarget<triple=avr>
; llvm: 15-
; refuse: the triple 'avr' are not known
target datalayout = "e-i64:64-G1"
target triple = "spir64"
