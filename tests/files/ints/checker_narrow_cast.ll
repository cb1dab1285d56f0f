; passes: verify-ptrs-as-ints
; llvm: 15-
; refuse: not as wide
@g = global i64 0
define void @f() {
  %a = ptrtoint ptr @g to i32
  ret void
}
