; passes: verify-ptrs-as-ints
; llvm: 15-
; refuse: it holds a constant expression
@g = global i64 0
define void @f() {
  store { i64 } { i64 ptrtoint (ptr @g to i64) }, ptr @g
  ret void
}
