; passes: verify-ptrs-as-ints
; llvm: 15-
; refuse: it undoes a `ptrtoint`
@g = global i64 0
define void @f() {
  %n = ptrtoint ptr @g to i64
  %p = inttoptr i64 %n to ptr
  store i8 0, ptr %p
  ret void
}
