; The message names the way out.
; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64>
; llvm: 15-
; refuse: address space 7, which @odd uses
target datalayout = "e-i64:64-G1"
target triple = "spir64"
@odd = addrspace(7) global i8 0
