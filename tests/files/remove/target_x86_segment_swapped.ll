; what: each segment has its own base
; passes: remap-addrspaces<256=257>
; llvm: 15-
; refuse: adds the base of a segment
target triple = "x86_64-unknown-linux-gnu"
@g = addrspace(256) global i8 0
