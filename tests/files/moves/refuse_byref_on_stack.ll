; passes: move-params<to=5>
; llvm: 15-
; refuse: apart from the stack
target datalayout = "A5"
define amdgpu_kernel void @f(ptr byref(i8) %p) {
  ret void
}
