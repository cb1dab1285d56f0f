; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64>
; llvm: 17-
; has: @"a_\$_b" =
; has: @"_\$WARP_SZ" =
; has: @"_\$9lives" =
; has: @"f\$3Cint\$3E"\(
; has: @mended.later =
; llc: -mcpu=sm_80
target triple = "spir64"
@a.b = addrspace(1) global i32 0
@WARP_SZ = addrspace(1) global i32 0
@"9lives" = internal addrspace(1) global i32 0
@mended.later = internal addrspace(1) global i32 0
define spir_func void @"f<int>"() {
  ret void
}
