; passes: verify-ptrs-as-ints
; llvm: 15-
; refuse: `%b = getelementptr i8, ptr %a, i64 1` in @f is outside the form: it gives a pointer
@g = global i64 0
define void @f() {
  %a = alloca i64
  %b = getelementptr i8, ptr %a, i64 1
  ret void
}
