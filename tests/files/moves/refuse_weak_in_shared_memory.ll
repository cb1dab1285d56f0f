; what: an unresolved symbol is at address 0, whose generic pointer is not null
; passes: move-globals<to=3>
; llvm: 15-
; refuse: does not keep null
target triple = "amdgcn-amd-amdhsa"
@maybe = extern_weak global i32
