; passes: move-allocas<to=1>
; llvm: 15-
; refuse: %error in @f
define void @f() {
  %plain = alloca i8
  %error = alloca swifterror ptr
  ret void
}
