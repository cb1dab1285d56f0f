; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 15-
; refuse: Split it first
declare i8 @llvm.coro.suspend(token, i1)
define void @f() presplitcoroutine {
  %way = call i8 @llvm.coro.suspend(token none, i1 false)
  ret void
}
