; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64>
; llvm: 17-
; has: c"a %f,%f\\00"
; has: c"b %e,%e\\00"
; llc: -mcpu=sm_80
target triple = "spir64"
declare spir_func i32 @printf(ptr addrspace(2), ...)
@a = private addrspace(2) constant [7 x i8] c"a %v2f\00"
@b = private addrspace(2) constant [9 x i8] c"b %v2hle\00"
define spir_kernel void @k(ptr addrspace(1) %out, i1 %c, <2 x float> %v, ptr addrspace(1) %given) {
  %either = select i1 %c, ptr addrspace(2) @a, ptr addrspace(2) @b
  %status = call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) %either, <2 x float> %v)
  store i32 %status, ptr addrspace(1) %out
  ret void
}
