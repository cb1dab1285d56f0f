; m68k returns a pointer in another register than an integer.
; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 15-
; has: declare ptr @malloc
; has: define internal i32 @fresh
; has: define ptr @exported\(ptr %maker\)
; has: call ptr %\w+\(\)
target datalayout = "E-p:32:16:32"
target triple = "m68k-unknown-linux-gnu"
declare ptr @malloc(i32)
define internal ptr @fresh() {
  %cell = call ptr @malloc(i32 4)
  ret ptr %cell
}
define ptr @exported(ptr %maker) {
  %first = call ptr @fresh()
  %second = call ptr %maker()
  ret ptr %second
}
