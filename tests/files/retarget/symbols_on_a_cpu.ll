; A runtime links the kernel into a shared object.
; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64>
; llvm: 17-
; has: comdat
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
