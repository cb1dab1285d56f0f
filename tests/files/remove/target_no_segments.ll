; what: elsewhere 256 is a number like any other
; passes: remove-addrspaces
; llvm: 15-
; lacks: addrspace\(
target triple = "aarch64-unknown-linux-gnu"
@g = addrspace(256) global i8 0
