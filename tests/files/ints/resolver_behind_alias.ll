; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 15-
@i = ifunc void (), ptr @a
@a = alias ptr (), ptr @r
define ptr @r() { ret ptr null }
