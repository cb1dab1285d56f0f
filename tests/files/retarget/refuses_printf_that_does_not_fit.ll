; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64>
; llvm: 17-
; refuse: does not fit its argument
target triple = "spir64"
declare spir_func i32 @printf(ptr addrspace(2), ...)
@format = private addrspace(2) constant [5 x i8] c"%v4f\00"
define spir_kernel void @k(ptr addrspace(1) %out, i1 %c, <2 x float> %v, ptr addrspace(1) %given) {
  %status = call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, <2 x float> %v)
  store i32 %status, ptr addrspace(1) %out
  ret void
}
