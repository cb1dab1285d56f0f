; A cast of null from shared memory needs a guard, unless it only leads to accesses.
; passes: move-params<to=3>
; llvm: 15-
; has: select i1 %\d+, ptr null, ptr %\d+\n
; has: store i32 0, ptr %p.cast
; lacks: icmp eq ptr %p.cast
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"
define i1 @f(ptr %p) {
  store i32 0, ptr %p
  %is_null = icmp eq ptr %p, null
  ret i1 %is_null
}
