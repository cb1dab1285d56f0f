; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128;static-locals>
; llvm: 15-
; has: @tile = internal global
target datalayout = "e-i64:64-G1"
target triple = "spir64"
@tile = internal addrspace(3) global i32 undef
define spir_kernel void @k() {
  store i32 1, ptr addrspace(3) @tile
  ret void
}
