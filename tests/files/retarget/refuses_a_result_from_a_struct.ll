; Without optimization, a result that was taken apart comes from the first slot.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: nothing proves that its result
target datalayout = "e-i64:64-i128:128"
target triple = "x86_64-unknown-linux-gnu"
%Pair = type { i32, i32 }
define i64 @pair() noinline optnone {
  %result = alloca %Pair
  store %Pair { i32 1, i32 2 }, ptr %result
  %both = load i64, ptr %result
  ret i64 %both
}
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
