; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: taken a struct or a vector in it apart
target datalayout = "e-i64:64"
target triple = "aarch64-unknown-linux-gnu"
%union.U = type { double }
declare i64 @get() "stack-protector-buffer-size"="8"
define void @f() {
  %slot = alloca %union.U
  %bits = call i64 @get()
  store i64 %bits, ptr %slot
  ret void
}
