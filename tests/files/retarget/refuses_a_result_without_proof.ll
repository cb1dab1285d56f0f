; It may be a `long` or a pair of `int`, and NVPTX returns the two differently.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: `keep-signatures`
target datalayout = "e-i64:64-i128:128"
target triple = "x86_64-unknown-linux-gnu"
declare i64 @next()
define internal i64 @caller() {
  %both = call i64 @next()
  ret i64 %both
}
