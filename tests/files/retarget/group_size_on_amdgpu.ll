; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 17-
; has: "amdgpu-flat-work-group-size"="64,64"
; llc: -mcpu=gfx90a
; asm-has: max_flat_workgroup_size: 64
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out) !reqd_work_group_size !0 {
  store i32 1, ptr addrspace(1) %out
  ret void
}
!0 = !{i32 32, i32 2, i32 1}
