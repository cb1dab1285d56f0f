; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 17-
; has: "amdgpu-flat-work-group-size"="64,64"
; has: !\{i32 32, i32 2, i32 1\}
target triple = "nvptx64-nvidia-cuda"
define ptx_kernel void @k() {
  ret void
}
!nvvm.annotations = !{!0}
!0 = !{ptr @k, !"reqntidx", i32 32, !"reqntidy", i32 2}
