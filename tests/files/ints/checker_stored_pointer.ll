; passes: verify-ptrs-as-ints
; llvm: 15-
; refuse: it takes a pointer where an integer belongs
@g = global i64 0
define void @f() {
  store ptr @g, ptr @g
  ret void
}
