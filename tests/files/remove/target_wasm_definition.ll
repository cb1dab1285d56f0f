; what: a variable that the module defines works in memory too
; passes: remove-addrspaces
; llvm: 15-
; lacks: addrspace\(
target triple = "wasm32"
@g = addrspace(1) global i8 0
