; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64>
; llvm: 17-
; has: alloca \{ i32, double \}
; llc: -mcpu=sm_80
target triple = "spir64"
declare spir_func i32 @printf(ptr addrspace(2), ...)
define spir_kernel void @k(ptr addrspace(1) %out, i1 %c, <2 x float> %v, ptr addrspace(1) %given) {
  %format = load ptr addrspace(2), ptr addrspace(1) %given
  %status = call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) %format, i32 1, float 2.0)
  store i32 %status, ptr addrspace(1) %out
  ret void
}
