; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 22-
define void @f(ptr %p, ptr %q) {
  store ptr %p, ptr %q, !captures !0
  ret void
}
!0 = !{!"address"}
