; passes: verify-ptrs-as-ints
; llvm: 15-
; refuse: the signature of @f is outside the form: it takes a pointer
@g = global i64 0
define void @f(ptr %p) {
  ret void
}
