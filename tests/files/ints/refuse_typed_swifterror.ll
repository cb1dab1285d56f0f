; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 15-15
; refuse: a `swifterror` slot cannot be cast
define swiftcc void @f(i8** swifterror %e, i8* %v) {
  store i8* %v, i8** %e
  ret void
}
