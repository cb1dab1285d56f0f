; passes: move-globals<to=1>
; llvm: 15-
; refuse: cannot cast a pointer between
target triple = "wasm32"
@counter = global i32 0
