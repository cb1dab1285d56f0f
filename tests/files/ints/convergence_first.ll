; what: the casts of the entry block, and of an invoke's result, go after the intrinsics that open a block
; passes: replace-ptrs-with-ints<keep-external>
; llvm: 17-
; has: entry:\n  %token = call
; has: returned:\n  %again = call
declare token @llvm.experimental.convergence.entry()
declare token @llvm.experimental.convergence.loop()
declare ptr @make()
declare i32 @personality(...)
define void @f(ptr %p, ptr %slot) convergent personality ptr @personality {
entry:
  %token = call token @llvm.experimental.convergence.entry()
  store ptr %p, ptr %slot
  %made = invoke ptr @make() to label %returned unwind label %failed
returned:
  %again = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %token) ]
  store ptr %made, ptr %slot
  ret void
failed:
  %pad = landingpad i32 cleanup
  ret void
}
