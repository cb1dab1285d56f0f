; passes: lower-generic-pointers
; llvm: 15-
; refuse: `swifterror` slot
target datalayout = "e-i64:64"
target triple = "nvptx64-nvidia-cuda"
define swiftcc void @f(ptr %p) {
  %e = alloca swifterror ptr
  store ptr null, ptr %e
  store i32 1, ptr %p
  ret void
}
