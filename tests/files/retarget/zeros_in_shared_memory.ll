; They mean nothing on NVPTX, and llc rejects them for AMDGPU.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 17-
; has: \[64 x i32\] undef
; llc: -mcpu=gfx90a
target triple = "nvptx64-nvidia-cuda"
@tile = internal addrspace(3) global [64 x i32] zeroinitializer, align 4
define ptx_kernel void @k(ptr addrspace(1) %o, i32 %i, i32 %j) {
  %p = getelementptr i32, ptr addrspace(3) @tile, i32 %i
  store i32 1, ptr addrspace(3) %p
  %q = getelementptr i32, ptr addrspace(3) @tile, i32 %j
  %v = load i32, ptr addrspace(3) %q
  store i32 %v, ptr addrspace(1) %o
  ret void
}
