; NVIDIA's list becomes a convention.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; has: amdgpu_kernel void @k\(ptr addrspace\(1\) %out\)
; has: alloca i32, align 4, addrspace\(5\)
; lacks: nvvm
; llc: -mcpu=gfx900
target datalayout = "e-i64:64"
target triple = "nvptx64-nvidia-cuda"
@shared = addrspace(3) global i32 undef
define void @k(ptr %out) {
  %own = alloca i32
  store i32 0, ptr %own
  store i32 1, ptr %out
  ret void
}
!nvvm.annotations = !{!0}
!0 = !{ptr @k, !"kernel", i32 1}
