; It takes a `size_t`.
; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64>
; llvm: 15-
; refuse: @malloc may be declared for another width
target datalayout = "e-p:32:32"
target triple = "i686-unknown-linux-gnu"
declare ptr @malloc(i32)
define ptr @f() {
  %p = call ptr @malloc(i32 4)
  ret ptr %p
}
