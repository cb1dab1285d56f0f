; Nothing says how much there is to copy.
; passes: move-params<to=1;copy>
; llvm: 15-
; refuse: a copy needs its size

define void @f(ptr %given) {
  store i32 1, ptr %given
  ret void
}
