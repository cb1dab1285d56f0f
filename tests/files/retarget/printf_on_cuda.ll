; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64>
; llvm: 17-
; has: c"%5.1f,%5.1f %x %lld %s 100%%\\00"
; has: alloca \{ double, double, i32, i64, ptr \}
; lacks: @printf
; llc: -mcpu=sm_80
target triple = "spir64"
declare spir_func i32 @printf(ptr addrspace(2), ...)
@format = private addrspace(2) constant [28 x i8] c"%5.1v2hlf %hhx %ld %s 100%%\00"
@word = private addrspace(2) constant [2 x i8] c"w\00"
define spir_kernel void @k(ptr addrspace(1) %out, i1 %c, <2 x float> %v, ptr addrspace(1) %given) {
  %status = call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, <2 x float> %v, i32 -1, i64 1, ptr addrspace(2) @word)
  store i32 %status, ptr addrspace(1) %out
  ret void
}
