; The optimizer marks any result that it knows, also a pair of `int`.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: nothing proves that its result
target datalayout = "e-i64:64-i128:128"
target triple = "x86_64-unknown-linux-gnu"
define noundef i64 @pair() {
  ret i64 8589934593
}
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
