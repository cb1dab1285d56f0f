; passes: move-globals<from=1;to=0>
; llvm: 15-
; refuse: cannot cast a pointer between
target triple = "wasm32"
@counter = external addrspace(1) global i32
