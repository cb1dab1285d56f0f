; passes: move-params<to=1;address-taken=refuse>
; llvm: 15-
; refuse: %p in @f to address space 1: the function's address is taken
@callback = global ptr @f
define void @f(ptr %p) {
  ret void
}
