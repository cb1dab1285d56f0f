; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64>
; llvm: 17-
; has: call i32 @vprintf
; lacks: _Z6printf
target triple = "spir64"
@text = private addrspace(2) constant [2 x i8] c"x\00"
declare spir_func i32 @_Z6printfPU3AS2Kcz(ptr addrspace(2), ...)
define spir_kernel void @k() {
  call spir_func i32 (ptr addrspace(2), ...) @_Z6printfPU3AS2Kcz(ptr addrspace(2) @text)
  ret void
}
