; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: nothing proves that its result
target datalayout = "e-i64:64"
target triple = "aarch64-unknown-linux-gnu"
define i64 @f(double noundef %x) {
  %bits = bitcast double %x to i64
  ret i64 %bits
}
