; passes: move-params<to=1>
; llvm: 15-
; refuse: both sides of the `musttail` call
declare void @g(ptr)
define void @f(ptr %p) {
  musttail call void @g(ptr %p)
  ret void
}
