; On AArch64 an `__int128` starts in an even register.
; passes: retarget<triple=aarch64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: nothing proves that its argument 1
target datalayout = "e-i64:64-i128:128"
target triple = "x86_64-unknown-linux-gnu"
define void @f(i32 noundef %first, i64 noundef %low, i64 noundef %high) {
  %slot = alloca i128
  store i64 %low, ptr %slot
  %rest = getelementptr inbounds i8, ptr %slot, i64 8
  store i64 %high, ptr %rest
  ret void
}
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
