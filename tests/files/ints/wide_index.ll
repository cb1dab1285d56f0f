; what: an index of 128 bits in a pointer of 256
; passes: replace-ptrs-with-ints
; llvm: 17-
; has: and i256 %p, -340282366920938463463374607431768211456
; lacks: and i256 %\w+, 0\b
target datalayout = "p:256:256:256:128"
define ptr @f(ptr %p) {
  %g = getelementptr i8, ptr %p, i64 1
  ret ptr %g
}
