; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: musttail
target datalayout = "e-i64:64"
target triple = "spir64"
define spir_func <2 x float> @f(<2 x float> %v) {
  %r = musttail call spir_func <2 x float> @f(<2 x float> %v)
  ret <2 x float> %r
}
