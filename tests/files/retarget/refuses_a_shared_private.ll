; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128;static-locals>
; llvm: 15-
; refuse: all work items would share it
target datalayout = "e-i64:64"
target triple = "nvptx64"
@own = addrspace(5) global i32 0
