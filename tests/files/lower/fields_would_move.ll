; passes: lower-generic-pointers
; llvm: 15-
; refuse: its fields would move
target triple = "spir64"

target datalayout = "e-i64:32"

%node = type { i32, ptr addrspace(4) }
@first = addrspace(1) global %node zeroinitializer
