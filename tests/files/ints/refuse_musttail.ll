; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 15-
; refuse: only one side of this `musttail` call
declare void @g(ptr)
define void @f(ptr nest %p) {
  musttail call void @g(ptr %p)
  ret void
}
