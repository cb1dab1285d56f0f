; what: plain memory must not gain a base either
; passes: remap-addrspaces<1=256>
; llvm: 15-
; refuse: space 256 adds the base
target triple = "x86_64-unknown-linux-gnu"
@g = addrspace(1) global i8 0
