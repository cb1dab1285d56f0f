; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64>
; llvm: 17-
; refuse: x86_fp80
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define internal double @square(double noundef %x) {
  %wide = fpext double %x to x86_fp80
  %product = fmul x86_fp80 %wide, %wide
  %result = fptrunc x86_fp80 %product to double
  ret double %result
}
