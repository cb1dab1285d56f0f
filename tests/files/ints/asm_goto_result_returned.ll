; what: a callbr is not an invoke
; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 17-
; has: ret i64 %p.int
define ptr @f(i64 %k) {
  %p = callbr ptr asm "", "=r,r"(i64 %k) to label %ok []
ok:
  ret ptr %p
}
