; what: a table may list a segment that the module does not use
; passes: remap-addrspaces<1=0;256=0>
; llvm: 15-
; lacks: addrspace\(
target triple = "x86_64-unknown-linux-gnu"
@g = addrspace(1) global i8 0
