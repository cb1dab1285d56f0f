; passes: move-params<to=1>
; llvm: 15-
; refuse: keeps a `byval` copy in private memory
target triple = "nvptx64-nvidia-cuda"
define ptx_kernel void @k(ptr byval(i32) %copy) { ret void }
