; A host looks these up.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 17-
; has: @counter = protected
; has: @own = hidden
; has: define protected amdgpu_kernel
target triple = "spir64"
@counter = hidden addrspace(1) externally_initialized global i32 0
@own = hidden addrspace(1) global i32 0
define hidden spir_kernel void @k() {
  ret void
}
