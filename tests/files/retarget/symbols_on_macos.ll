; passes: retarget<triple=arm64-apple-macosx;layout=e-m:o-i64:64>
; llvm: 17-
; lacks: comdat
; llc: -O0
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
