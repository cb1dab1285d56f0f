; A host looks these up.
; passes: retarget<triple=amdgcn-amd-amdhsa>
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
