; Without optimization, each parameter goes into a variable of its type.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64-i128:128>
; llvm: 15-
; has: define i64 @same\(i64 %x\)
; has: nvptx64
target datalayout = "e-i64:64-i128:128"
target triple = "x86_64-unknown-linux-gnu"
define i64 @same(i64 %x) noinline optnone {
  %slot = alloca i64
  store i64 %x, ptr %slot
  %value = load i64, ptr %slot
  ret i64 %value
}
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
