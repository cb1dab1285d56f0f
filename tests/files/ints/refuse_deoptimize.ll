; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 15-
; refuse: %r in @f: its function must return that pointer
declare ptr @llvm.experimental.deoptimize.p0(...)
define ptr @f() {
  %r = call ptr (...) @llvm.experimental.deoptimize.p0() [ "deopt"() ]
  ret ptr %r
}
