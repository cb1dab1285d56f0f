; passes: move-params<to=1>
; llvm: 15-
; refuse: entry point
@table = constant ptr @f
define ptx_kernel void @f(ptr %p) { ret void }
