; passes: verify-ptrs-as-ints
; llvm: 15-
; refuse: does not stand just before
@g = global i64 0
define void @f(i64 %n) {
  %p = inttoptr i64 %n to ptr
  %m = add i64 %n, 1
  store i64 %m, ptr %p
  ret void
}
