; Without it, ptxas may give a work item more registers than the group can have.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64>
; llvm: 17-
; has: reqntid
; llc: -mcpu=sm_80
; asm-has: \.reqntid 32, 2, 1
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out) !reqd_work_group_size !0 {
  store i32 1, ptr addrspace(1) %out
  ret void
}
!0 = !{i32 32, i32 2, i32 1}
