; A code object is a shared one, in which `dso_local` needs a visibility.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 17-
; has: @total = protected 
; has: define protected amdgpu_kernel
; has: define linkonce_odr hidden void
; lacks: dso_local
target triple = "spir64"
$inline = comdat any
@total = dso_local addrspace(1) global i32 0
define linkonce_odr dso_local spir_func void @inline() comdat {
  store i32 1, ptr addrspace(1) @total
  ret void
}
define dso_local spir_kernel void @k() {
  call spir_func void @inline()
  ret void
}
