; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 17-
; has: call .*@_Z8to_localPf
; has: call .*@_Z9get_fencePv
target datalayout = "e-i64:64"
target triple = "nvptx64-nvidia-cuda"
declare ptr @_Z8to_localPf(ptr)
declare i32 @_Z9get_fencePv(ptr)
define ptx_kernel void @k(ptr %p) {
  %moved = call ptr @_Z8to_localPf(ptr %p)
  %fence = call i32 @_Z9get_fencePv(ptr %moved)
  ret void
}
