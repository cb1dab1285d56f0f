; passes: move-globals<to=1>
; llvm: 16-
; refuse: an `available_externally` alias must name it directly
@g = available_externally global i8 0
@a = available_externally alias i8, ptr @g
