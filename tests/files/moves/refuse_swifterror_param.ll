; passes: move-params<to=1>
; llvm: 15-
; refuse: a `swifterror` slot cannot be cast
define void @f(ptr swifterror %error) {
  ret void
}
