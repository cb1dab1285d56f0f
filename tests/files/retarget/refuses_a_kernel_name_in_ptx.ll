; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64>
; llvm: 17-
; refuse: PTX cannot spell
target triple = "spir64"
define spir_kernel void @my.kernel() {
  ret void
}
