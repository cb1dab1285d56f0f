; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64>
; llvm: 17-
; has: @k\(ptr byval
; llc: -mcpu=sm_80
target triple = "spir64"
define spir_kernel void @k(ptr byval({ i32 }) %info) !kernel_arg_base_type !0 {
  ret void
}
!0 = !{!"image_info_t"}
