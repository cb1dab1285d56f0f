; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64>
; llvm: 17-
; refuse: @start is a constructor
target triple = "x86_64-unknown-linux-gnu"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @start, ptr null }]
define internal void @start() {
  ret void
}
