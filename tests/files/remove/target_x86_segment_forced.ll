; what: `force` flattens a segment
; passes: remove-addrspaces<force>
; llvm: 15-
; lacks: addrspace\(
target triple = "i686-unknown-linux-gnu"
@g = addrspace(256) global i8 0
