; SPIR's builtins are looked up with their types.
; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 15-
; has: declare ptr @malloc
; has: define internal i32 @fresh
; has: define ptr @exported\(ptr %maker\)
; has: call ptr %\w+\(\)
target datalayout = "e-p:32:32"
target triple = "spir"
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
