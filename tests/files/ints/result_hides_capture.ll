; what: a pointer that stays one now leaves in an integer, which LLVM does not follow as it does a result
; passes: replace-ptrs-with-ints
; llvm: 21-
; has: define i64 @f\(ptr nest %p\)
define ptr @f(ptr nest captures(ret: address, provenance) %p) {
  ret ptr %p
}
