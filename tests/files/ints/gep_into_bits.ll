; The lanes are not bytes, on which one of LLVM's getters asserts.
; passes: replace-ptrs-with-ints
; llvm: 17-22
; has: add i64 %p, %i
define ptr @f(ptr %p, i64 %i) {
  %q = getelementptr <8 x i1>, ptr %p, i64 0, i64 %i
  ret ptr %q
}
