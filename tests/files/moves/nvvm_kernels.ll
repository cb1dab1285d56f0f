; passes: move-params<to=1;kernels>
; llvm: 15-19
define void @kernel(ptr %out) {
  ret void
}
define void @helper(ptr %p) {
  ret void
}
!nvvm.annotations = !{!0, !1}
!0 = !{ptr @kernel, !"kernel", i32 1}
!1 = !{ptr @helper, !"maxntidx", i32 1}
