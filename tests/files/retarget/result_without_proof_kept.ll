; The option needs no proof.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64-i128:128;keep-signatures>
; llvm: 15-
; has: declare i64 @next\(\)
target datalayout = "e-i64:64-i128:128"
target triple = "x86_64-unknown-linux-gnu"
declare i64 @next()
define internal i64 @caller() {
  %both = call i64 @next()
  ret i64 %both
}
