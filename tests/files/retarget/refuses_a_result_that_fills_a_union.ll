; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: nothing proves that its result
target datalayout = "e-i64:64"
target triple = "aarch64-unknown-linux-gnu"
%union.U = type { double }
declare i64 @get()
define void @f() {
  %slot = alloca %union.U
  %bits = call i64 @get()
  store i64 %bits, ptr %slot
  ret void
}
